import { parse } from 'node:path';
import { type Build, OUT } from '../language.ts';
import driver from './code_driver.py?raw';
import compileScript from './compile_code.py?raw';

/** Compiles a solution for cases that are code, and gives the launcher's mode. `python` starts the interpreter. */
export async function compileForCode(build: Build, python: string[]): Promise<string> {
  const isProvided = (name: string): number => Number(build.provided.includes(name));
  const others = build.sources.filter((name) => name !== build.main).sort((a, b) => isProvided(a) - isProvided(b));
  await build.run([...python, '-c', compileScript, build.main, ...others]);
  build.write(`${OUT}/code_driver.py`, driver);
  return `code:${parse(build.module ?? '').name}`;
}
