/** Finds where a solution starts, and makes a `package main` of the files around it. */
import { dirname } from 'node:path';
import { type Build, OUT } from '../language.ts';
import { asArgument } from '../steps.ts';
import { callerOf, candidatesOf, functionsOf, missing } from './call.ts';
import { blankUnusedImports, missingImports } from './imports.ts';
import { STACK_PACKAGE } from './library.ts';
import type { Declared, Edit, Outline } from './outline.ts';

interface MainPackage {
  members: Outline[];
  /** The names to compile. */
  files: string[];
  /** The imports that were added. */
  implicit: string[];
}

const GLUE = `${OUT}/start.go`;

function isMain({ name, receiver }: Declared): boolean {
  return name.text === 'main' && !receiver;
}

/** Every line keeps its number. */
function rewrite(build: Build, outline: Outline, imports: string[] = [], blanked: Edit[] = []): void {
  const edits = [...blanked];
  const clause = ['main', ...imports.map((path) => `import "${path}"`)].join(';');
  // A blank function is still compiled, so what only the author's main imports is still used.
  if (build.signature) for (const { name } of outline.functions.filter(isMain)) edits.push([name, '_'.padEnd(4)]);
  if (!outline.package) edits.push([{ text: '', start: 0, end: 0 }, `package ${clause};/*line :1:1*/`]);
  else if (outline.package.text) edits.push([outline.package, clause]);
  let source = build.read(outline.file);
  for (const [{ start, end }, text] of edits.sort(([a], [b]) => b.start - a.start))
    source = Buffer.concat([source.subarray(0, start), Buffer.from(text), source.subarray(end)]);
  build.write(outline.file, source);
}

/** `standard` are the packages of the standard library. */
export function prepareMain(build: Build, outlines: Outline[], standard: string[]): MainPackage {
  const { signature } = build;
  const entries = signature ? candidatesOf(outlines, signature) : functionsOf(outlines).filter(isMain);
  // A syntax error can hide the entry point, and is the compiler's to report.
  const broken = entries.length === 0 ? outlines.find((outline) => outline.broken) : undefined;
  if (broken) {
    rewrite(build, broken);
    return { members: [broken], files: [asArgument(broken.file)], implicit: [] };
  }
  if (signature && entries.length === 0)
    throw missing(`function called ${signature.methods ? 'Constructor' : signature.name}`, signature);

  const entry = build.chooseEntry(entries, ({ outline }) => outline.file);
  const isRival = (outline: Outline): boolean =>
    outline !== entry.outline && entries.some((other) => other.outline === outline);
  const members = outlines.filter(
    (outline) => dirname(outline.file) === dirname(entry.outline.file) && !isRival(outline),
  );
  const isCalled = signature && !members.some((member) => member.broken);
  const declared = members.flatMap(({ names }) => names);
  const implicit = members.map((member) => (isCalled ? missingImports(member, declared, standard) : []));
  for (const [index, member] of members.entries())
    rewrite(build, member, implicit[index], isCalled ? blankUnusedImports(member, standard) : []);
  const caller = isCalled ? callerOf(entry, members, signature) : '';
  build.write(GLUE, `package main\nimport _ "${STACK_PACKAGE}"\n${caller}\n`);
  return { members, files: [...members.map(({ file }) => asArgument(file)), GLUE], implicit: implicit.flat() };
}
