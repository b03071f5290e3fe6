/** What a solution's files declare, read from the syntax tree that the compiler prints. */
import type { Build } from '../language.ts';
import { STAGED } from './compilation.ts';

export interface DeclaredParameter {
  name: string;
  /** `_` for an argument without one. */
  label: string;
  isInout: boolean;
  hasDefault: boolean;
}

/** A function, or an initialiser, which is called `init`. */
export interface Declared {
  name: string;
  parameters: DeclaredParameter[];
  /** The types that it is nested in, outermost first. */
  owners: string[];
  isStatic: boolean;
}

export interface DeclaredType {
  /** Its own name comes last, after those of the types that it is nested in. */
  path: string[];
  isClass: boolean;
  /** Its first generic parameter. */
  generic?: string;
  properties: string[];
}

export interface Outline {
  file: string;
  hasStatements: boolean;
  imports: string[];
  functions: Declared[];
  types: DeclaredType[];
}

const TYPES = ['class_decl', 'struct_decl', 'enum_decl'];
/** The nodes of an `#if`, whose contents count as if they stood in its place. */
const CONDITIONAL = /^(if_config_decl|clauses=array|elements=array|#\w+:)$/;
const NODE = /^( *)\((\S+)[^"\n]*(?:"([^"\n]*)"(.*))?/gm;
const EXTENSION = /\bextension[ \t]+([\p{L}\w.]+|\[[\p{L}\w :[\]]*\])/gu;
const DOT = '__dot__';
/** The tree does not say which parameters are `inout`, so their names are given this ending. */
const INOUT = '__inout__';
const BEFORE_INOUT = /(?<=[\p{L}\w])(?=`?\s*:\s*inout\b)/gu;

/** Swift 6.0 crashes when it prints some members of extensions, so it is shown each as a struct of that name. */
function withoutExtensions(text: string): string {
  return text.replace(EXTENSION, (_, type: string) => `struct ${type.replaceAll('.', DOT).replace(/[ :[\]]/g, '')}`);
}

/** Names that are not ASCII are printed as escaped bytes. */
function unescaped(name: string): string {
  const bytes = name.replace(/\\x(\w\w)/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1').toString();
}

interface TreeNode {
  depth: number;
  kind: string;
  name: string;
  declared?: Declared;
  type?: DeclaredType;
}

function outlineOf(file: string, tree: string): Outline {
  const outline: Outline = { file, hasStatements: false, imports: [], functions: [], types: [] };
  const open: TreeNode[] = [];
  for (const [, { length: depth }, kind, quoted = '', rest = ''] of tree.matchAll(NODE)) {
    while ((open.at(-1)?.depth ?? -1) >= depth) open.pop();
    if (kind === 'source_file' || CONDITIONAL.test(kind)) continue;
    const name = unescaped(quoted).replaceAll(DOT, '.').replaceAll(INOUT, '');
    const node: TreeNode = { depth, kind, name };
    if (kind === 'top_level_code_decl') outline.hasStatements = true;
    if (kind === 'import_decl') outline.imports.push(name);
    if (kind === 'var_decl') open.at(-1)?.type?.properties.push(name);
    if (kind === 'parameter' && open.at(-1)?.kind === 'parameter_list') {
      const label = unescaped(/apiName="(.*?)"/.exec(rest)?.[1] ?? '_').replace(INOUT, '');
      const marks = { isInout: quoted.endsWith(INOUT), hasDefault: rest.includes('default_arg=') };
      open.at(-2)?.declared?.parameters.push({ name, label, ...marks });
    }
    if (open.every((outer) => outer.type)) {
      const owners = open.map((outer) => outer.name);
      if (kind === 'func_decl' || kind === 'constructor_decl') {
        const isStatic = /^( "<.*>")? (type|static)\b/.test(rest);
        node.declared = { name: name.split('(')[0], parameters: [], owners, isStatic };
        outline.functions.push(node.declared);
      } else if (TYPES.includes(kind)) {
        const generic = /^ "<(\w+)/.exec(rest)?.[1];
        node.type = { path: [...owners, name], isClass: kind === 'class_decl', generic, properties: [] };
        outline.types.push(node.type);
      }
    }
    open.push(node);
  }
  return outline;
}

/** The trees are longer than a log may be. Errors are left for the compilation to report. */
const PRINT_TREES = 'for file; do "$0" -frontend -dump-parse -parse-as-library "$file" > "$file.tree"; done';

export async function outlinesOf(build: Build): Promise<Outline[]> {
  const copies = build.sources.map((file, index) => {
    const copy = `${STAGED}/parsed/${index}.swift`;
    build.write(copy, withoutExtensions(build.read(file).toString()).replace(BEFORE_INOUT, INOUT));
    return copy;
  });
  await build.attempt(['/bin/sh', '-c', PRINT_TREES, build.toolchain.facts.frontend, ...copies]);
  return build.sources.map((file, index) => outlineOf(file, build.read(`${copies[index]}.tree`).toString()));
}
