/** What a language needs in order to run cases that are code. docs/architecture.md has the drivers' protocol. */
import type { Conventions } from './conventions.ts';
import type { Artifact, BuildContext, Language } from './language.ts';

export interface CodeSupport {
  hasExceptions: boolean;
  /** Whether the cases are built with the solution, and a run is told one's id. Otherwise it is handed the code. */
  isCompiled: boolean;
  /** Languages whose code it can run, where a case has none in its own. */
  alike?: string[];
  /** The code as the driver takes it. Code that cannot be parsed is a judge error. */
  translate?(code: string): Promise<string>;
}

export interface CodeCase {
  /** Twelve hexadecimal digits. */
  id: string;
  code: string;
}

/** By a case's id, why its code does not compile with the solution. */
export type Refusals = Map<string, string>;

/** Finds a case's id in a compiler's message. */
export const CASE_ID = /[cC]ase[-_]([0-9a-f]{12})/;

/** Of texts by language, the one that serves this language. */
export function inLanguage(texts: Record<string, string> | undefined, { id, code }: Language): string | undefined {
  return [id, ...(code?.alike ?? [])].map((other) => texts?.[other]).find((text) => text !== undefined);
}

export function withRefusedCases(artifact: Artifact, refusals: Refusals): Artifact {
  return { ...artifact, refusals: JSON.stringify([...refusals]) };
}

export function refusalsIn({ refusals = '[]' }: Artifact): Refusals {
  return new Map(JSON.parse(refusals));
}

/** A message about a format or a conversion does not name the function. `line` is the code that it is about. */
export function namingCalls(message: string, line: string): string {
  const names = [...new Set(line.match(/\b[A-Za-z_]\w*(?=\s*\()/g))];
  const calls = names.filter((name) => !/^(\w*printf|print(ln)?|puts|if|for|while|switch|sizeof|assert)$/.test(name));
  const isNamed = calls.length === 0 || calls.some((name) => new RegExp(`\\b${name}\\b`).test(message));
  return isNamed ? message : `${message}, where it calls ${calls.join(' and ')}`;
}

/** Parts the code's leading lines that match from the rest, whose lines keep their numbers. */
export function hoist(code: string, leading: RegExp): { head: string[]; body: string } {
  const head: string[] = [];
  const next = new RegExp(`((?:\\s|//.*\\n|/\\*[^]*?\\*/)*)(${leading.source})`, 'gy');
  const body = code.replace(next, (_, before: string, line: string) => {
    head.push(line);
    return before + line.replace(/[^\n]/g, '');
  });
  return { head, body };
}

export function withoutStringsAndComments(text: string, { stringOrComment }: Conventions): string {
  return text.replace(stringOrComment, ' ');
}

/** Runs `work` with other text in a file, and then puts the file back, so that no run can read that text. */
export async function withText<T>(build: BuildContext, name: string, text: string, work: () => Promise<T>): Promise<T> {
  const original = build.read(name);
  build.write(name, text);
  try {
    return await work();
  } finally {
    build.write(name, original);
  }
}
