/** Applies the table of hints. It is loaded only when something has failed. */
import { codeOf } from './code.ts';
import type { FailedBuild, FailedRun } from './evidence.ts';
import { BUILD_RULES, RUN_RULES } from './rules.ts';

export interface Hint {
  text: string;
  /** The same with nothing of the case or the run. */
  fixed: string;
}

export async function hintForRun(run: FailedRun): Promise<Hint | undefined> {
  const { clues = {}, stderr = '' } = run.outcome;
  const evidence = { ...run, clues, stderr, code: codeOf(run.sources, run.language) };
  for (const { find, fixed, detailed } of Object.values(RUN_RULES)) {
    const found = await find(evidence);
    if (found) return { text: found === true || !detailed ? fixed : detailed(found), fixed };
  }
  return undefined;
}

/** The compiler's message, after its cause where that is known. */
export function withCause(build: FailedBuild): string {
  const evidence = { ...build, code: codeOf(build.sources, build.language) };
  for (const rule of Object.values(BUILD_RULES)) {
    const cause = rule(evidence);
    if (cause) return `${cause}\n${build.log}`;
  }
  return build.log;
}
