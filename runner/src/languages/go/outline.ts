/** What a solution's files declare and use, as outline.go reports it. */
import { type Build, OUT } from '../language.ts';

export interface Name {
  text: string;
  start: number;
  end: number;
}

/** Text to put in place of a name's bytes. */
export type Edit = [Name, string];

export interface Declared {
  name: Name;
  receiver: string;
  returns: string;
}

export interface Outline {
  file: string;
  package: Name | null;
  imports: { path: string; alias: Name }[];
  functions: Declared[];
  names: string[];
  qualifiers: string[];
  broken: boolean;
}

const REPORT = `${OUT}/outlines.json`;

export async function outlinesOf(build: Build, outliner: string): Promise<Outline[]> {
  await build.run([outliner, REPORT, ...build.sources]);
  return JSON.parse(build.read(REPORT).toString());
}
