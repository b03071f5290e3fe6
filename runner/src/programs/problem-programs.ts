/** Programs that belong to a problem: its solutions, and generators, checkers and interactors in any language. */

import { resolve } from 'node:path';
import { sourcesWithConstants } from '../model/constants.ts';
import { JudgeError, rethrowAt } from '../model/errors.ts';
import type { Limits } from '../model/limits.ts';
import type { Wanted } from '../model/problem.ts';
import { CompileError, type Sources } from '../model/submission.ts';
import type { Facts } from '../sandbox/launch.ts';
import { programAt } from '../sources/lone-program.ts';
import { readSources } from '../sources/read.ts';
import { realPath, shownPath } from '../storage/files.ts';
import { failureOf } from './failure.ts';
import type { Program } from './program.ts';
import { isScripted, readScripted, SCRIPTS } from './scripts.ts';
import type { Services } from './services.ts';
import { logOf } from './solution.ts';

export interface ProblemProgram {
  /** Known without building, so that what it made earlier can be found in the cache. */
  key: string;
  shown: string;
  build(): Promise<Program>;
}

/** Whatever goes wrong with such a program is the problem's fault, and so a judge error. */
export function blame(shown: string, error: unknown): never {
  if (error instanceof CompileError) throw new JudgeError(`${shown} does not compile:\n${error.message}`);
  return rethrowAt(shown)(error);
}

export function readProblemSources({ languages }: Services, dir: string, name: string, wanted?: Wanted): Sources {
  try {
    return readSources(programAt(resolve(dir, name), languages, { wanted, followsLinks: true }));
  } catch (error) {
    return blame(shownPath(resolve(dir, name)), error);
  }
}

/** A checker, interactor, validator or generator. Unlike a solution, it may bring its own build. */
export function readToolSources(
  services: Services,
  { dir, constants }: { dir: string; constants?: Record<string, string> },
  name: string,
): Sources {
  const path = resolve(dir, name);
  if (!isScripted(path, services.languages))
    return sourcesWithConstants(readProblemSources(services, dir, name), constants);
  try {
    return sourcesWithConstants(readScripted(realPath(path)), constants);
  } catch (error) {
    return blame(shownPath(path), error);
  }
}

export async function planProblemProgram(
  { programs }: Services,
  shown: string,
  sources: Sources,
): Promise<ProblemProgram> {
  const plan = await programs
    .plan(sources, sources.language === SCRIPTS.id ? { language: SCRIPTS } : {})
    .catch((error: unknown) => blame(shown, error));
  let built: Promise<Program> | undefined;
  const build = (): Promise<Program> => {
    built ??= programs.build(plan).catch((error: unknown) => blame(shown, error));
    return built;
  };
  return { key: plan.key, shown, build };
}

/** The error for a tool that broke a limit or ended in a way that its protocol does not know. */
export function toolError(shown: string, program: Program | undefined, facts: Facts, limits: Limits): JudgeError {
  const cause = failureOf(facts, limits, program?.language)?.message ?? `ended with exit code ${facts.exitCode}`;
  return new JudgeError(`${shown} failed: ${cause}\n${logOf(program, facts.streams[2])}`.trim());
}
