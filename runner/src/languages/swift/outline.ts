/** What a solution's files declare, read from the syntax tree that the compiler prints. */
import type { Build } from '../language.ts';
import { STAGED } from './compilation.ts';

export interface Declared {
  name: string;
  /** `_` for an argument without one. */
  labels: string[];
  /** The types that it is nested in, outermost first. */
  owners: string[];
  isStatic: boolean;
}

export interface Outline {
  file: string;
  hasStatements: boolean;
  imports: string[];
  functions: Declared[];
}

const TYPES = ['class_decl', 'struct_decl', 'enum_decl'];
/** The nodes of an `#if`, whose contents count as if they stood in its place. */
const CONDITIONAL = /^(if_config_decl|clauses=array|elements=array|#\w+:)$/;
const NODE = /^( *)\((\S+)[^"\n]*(?:"([^"\n]*)"(.*))?/gm;
const EXTENSION = /\bextension[ \t]+([\p{L}\w.]+|\[[\p{L}\w :[\]]*\])/gu;
const DOT = '__dot__';

/** Swift 6.0 crashes when it prints some members of extensions, so it is shown each as a struct of that name. */
function withoutExtensions(text: string): string {
  return text.replace(EXTENSION, (_, type: string) => `struct ${type.replaceAll('.', DOT).replace(/[ :[\]]/g, '')}`);
}

/** Names that are not ASCII are printed as escaped bytes. */
function unescaped(name: string): string {
  const bytes = name.replace(/\\x(\w\w)/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1').toString();
}

function outlineOf(file: string, tree: string): Outline {
  const outline: Outline = { file, hasStatements: false, imports: [], functions: [] };
  const open: { depth: number; kind: string; name: string }[] = [];
  for (const [, { length: depth }, kind, quoted = '', rest = ''] of tree.matchAll(NODE)) {
    while ((open.at(-1)?.depth ?? -1) >= depth) open.pop();
    if (kind === 'source_file' || CONDITIONAL.test(kind)) continue;
    const name = unescaped(quoted).replaceAll(DOT, '.');
    if (kind === 'top_level_code_decl') outline.hasStatements = true;
    if (kind === 'import_decl') outline.imports.push(name);
    if (kind === 'func_decl' && open.every((outer) => TYPES.includes(outer.kind))) {
      const [base, ...labels] = name.split(/[(:]/).slice(0, -1);
      const owners = open.map((outer) => outer.name);
      outline.functions.push({ name: base, labels, owners, isStatic: /^ (type|static)\b/.test(rest) });
    }
    open.push({ depth, kind, name });
  }
  return outline;
}

/** The trees are longer than a log may be. Errors are left for the compilation to report. */
const PRINT_TREES = 'for file; do "$0" -frontend -dump-parse -parse-as-library "$file" > "$file.tree"; done';

export async function outlinesOf(build: Build): Promise<Outline[]> {
  const copies = build.sources.map((file, index) => {
    const copy = `${STAGED}/parsed/${index}.swift`;
    build.write(copy, withoutExtensions(build.read(file).toString()));
    return copy;
  });
  await build.attempt(['/bin/sh', '-c', PRINT_TREES, build.toolchain.facts.frontend, ...copies]);
  return build.sources.map((file, index) => outlineOf(file, build.read(`${copies[index]}.tree`).toString()));
}
