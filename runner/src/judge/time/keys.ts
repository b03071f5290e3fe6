/** What a measurement is stored under. Nothing of Umpire's version, a toolchain or a path may enter these keys. */
import { leavesOf } from '../../model/case.ts';
import { type Content, isContent, type PreparedProblem, type PreparedTool } from '../../model/prepared.ts';
import type { SourceFile, Submission } from '../../model/submission.ts';
import { hashWhole } from '../../storage/content.ts';
import { hashOf } from '../../storage/hash.ts';

/** Neither order nor repeats bear on the slowest time. */
function asSet(hashes: string[]): string[] {
  return [...new Set(hashes)].sort();
}

function keyOfFiles(files: SourceFile[]): string {
  return hashOf(asSet(files.map(({ text }) => hashOf(text.replaceAll('\r\n', '\n')))));
}

/** A module's bundle changes with Umpire, so only a program counts. */
function keyOfTool(tool: PreparedTool | undefined): string | undefined {
  return tool && 'sources' in tool ? keyOfFiles(tool.sources.files) : undefined;
}

function hashesIn(part: unknown): string[] {
  return asSet(leavesOf<Content>(part, isContent).map(({ hash }) => hash));
}

/** Changes with the right solutions, with what is built into them, and with what they are given. */
export function keyOfWork(problem: PreparedProblem, solutions: Submission[]): string {
  const cases = problem.groups.flatMap(({ limits, sanitize, cases: items }) =>
    limits.auto
      ? items.map(({ given: { input, arguments: words, files, code, test } }) =>
          hashWhole([input, words, files, code, test, Boolean(sanitize)]),
        )
      : [],
  );
  return hashOf(
    asSet(solutions.map(({ read }) => keyOfFiles(read().files))),
    asSet(cases),
    hashesIn([problem.provided, problem.included, problem.suites?.files]),
    Object.entries(problem.languages ?? {}).flatMap(([id, { flags }]) => flags.map((flag) => [id, flag])),
    keyOfTool(problem.interactor),
    problem.allowances,
  );
}

/** Changes with what else can make a right solution fail, so that it counts once the cause is mended. */
export function keyOfChecks({ groups, checker }: PreparedProblem): string {
  return hashWhole([
    'shown' in checker ? keyOfTool(checker) : checker,
    groups.map(({ limits, cases }) => [
      limits.memoryKb,
      limits.outputBytes,
      cases.map(({ expected, checking }) => [hashesIn(expected), checking]),
    ]),
  ]);
}
