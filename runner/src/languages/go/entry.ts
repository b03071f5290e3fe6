/** Finds where a solution starts, and makes a `package main` of the files around it. */
import { dirname } from 'node:path';
import type { Signature, ValueType } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import { type Build, OUT } from '../language.ts';
import { asArgument } from '../steps.ts';
import { DRIVER_PACKAGE, STACK_PACKAGE } from './library.ts';
import { starter } from './starter.ts';

interface Name {
  text: string;
  start: number;
  end: number;
}

interface Declared {
  name: Name;
  receiver: string;
}

/** As outline.go reports it. */
export interface Outline {
  file: string;
  package: Name | null;
  imports: string[];
  functions: Declared[];
  broken: boolean;
}

interface Entry extends Declared {
  outline: Outline;
}

const REPORT = `${OUT}/outlines.json`;
const GLUE = `${OUT}/start.go`;

export async function outlinesOf(build: Build, outliner: string): Promise<Outline[]> {
  await build.run([outliner, REPORT, ...build.sources]);
  return JSON.parse(build.read(REPORT).toString());
}

function isMain({ name, receiver }: Declared): boolean {
  return name.text === 'main' && !receiver;
}

function entriesOf(outlines: Outline[], signature?: Signature): Entry[] {
  const all = outlines.flatMap((outline) => outline.functions.map((declared) => ({ ...declared, outline })));
  if (!signature) return all.filter(isMain);
  const spellings = [signature.name, signature.name.replace(/^./, (letter) => letter.toUpperCase())];
  const ranks = [false, true].flatMap((isMethod) =>
    spellings.map((text) => all.filter(({ name, receiver }) => name.text === text && Boolean(receiver) === isMethod)),
  );
  return ranks.find((entries) => entries.length > 0) ?? [];
}

/** Every line keeps its number. */
function rewrite(build: Build, outline: Outline): void {
  let source = build.read(outline.file);
  const replace = ({ start, end }: Name, text: string): void => {
    source = Buffer.concat([source.subarray(0, start), Buffer.from(text), source.subarray(end)]);
  };
  // A blank function is still compiled, so what only the author's main imports is still used.
  if (build.signature) for (const { name } of outline.functions.filter(isMain)) replace(name, '_'.padEnd(4));
  if (!outline.package) replace({ text: '', start: 0, end: 0 }, 'package main;/*line :1:1*/');
  else if (outline.package.text) replace(outline.package, 'main');
  build.write(outline.file, source);
}

function callerOf({ name, receiver }: Entry, signature: Signature): string {
  const literal = ({ scalar, depth }: ValueType): string => `umpireDriver.Type{"${scalar}", ${depth}}`;
  const words = [
    receiver ? `umpireReceiver.${name.text}` : name.text,
    `[]umpireDriver.Type{${signature.parameters.map(({ type }) => literal(type)).join(', ')}}`,
    literal(signature.returns),
    JSON.stringify(starter(signature)),
  ];
  return [
    `import umpireDriver "${DRIVER_PACKAGE}"`,
    receiver && `var umpireReceiver ${receiver}`,
    `func main() { umpireDriver.Call(${words.join(', ')}) }`,
  ].join('\n');
}

/** Gives the outlines of the main package's files, and the names to compile. */
export function prepareMain(build: Build, outlines: Outline[]): { members: Outline[]; files: string[] } {
  const { signature } = build;
  const entries = entriesOf(outlines, signature);
  // A syntax error can hide the entry point, and is the compiler's to report.
  const broken = entries.length === 0 ? outlines.find((outline) => outline.broken) : undefined;
  if (broken) {
    rewrite(build, broken);
    return { members: [broken], files: [asArgument(broken.file)] };
  }
  if (signature && entries.length === 0)
    throw new CompileError(`There is no function called ${signature.name}. Expected:\n${starter(signature)}`);

  const entry = build.chooseEntry(entries, ({ outline }) => outline.file);
  const isRival = (outline: Outline): boolean =>
    outline !== entry.outline && entries.some((other) => other.outline === outline);
  const members = outlines.filter(
    (outline) => dirname(outline.file) === dirname(entry.outline.file) && !isRival(outline),
  );
  for (const member of members) rewrite(build, member);
  build.write(GLUE, `package main\nimport _ "${STACK_PACKAGE}"\n${signature ? callerOf(entry, signature) : ''}\n`);
  return { members, files: [...members.map(({ file }) => asArgument(file)), GLUE] };
}
