import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { type FailingCase, SHRINKABLE } from '../../authoring/stress/runner.ts';
import { saveCase } from '../../authoring/stress/save.ts';
import { Schedule } from '../../authoring/stress/schedule.ts';
import type { Budget, Progress } from '../../authoring/stress/search.ts';
import { runStressTest, type StressFailure } from '../../authoring/stress/stress.ts';
import { problemOfNothing, type Substitutes, substituted } from '../../authoring/stress/subject.ts';
import { withValues } from '../../cases/ranges.ts';
import { withLimitInForce } from '../../judge/time/prepare.ts';
import { InputError } from '../../model/errors.ts';
import type { Problem } from '../../model/problem.ts';
import { CompileError, type Submission } from '../../model/submission.ts';
import { commandLine } from '../../model/units.ts';
import { writeReportFile } from '../../reporters/files.ts';
import { inertJson } from '../../reporters/json.ts';
import { quotedBlock } from '../../reporters/terminal/failure.ts';
import { StatusLine } from '../../reporters/terminal/progress.ts';
import { progressText, stressFailureLines } from '../../reporters/terminal/stress.ts';
import { paint, paintVerdict, wrapped } from '../../reporters/terminal/style.ts';
import { inertLine } from '../../reporters/text.ts';
import { shownPath, statOrNothing } from '../../storage/files.ts';
import { solutionAt } from '../../submissions/single-solution.ts';
import type { WorkspaceOptions } from '../../workspace/workspace.ts';
import { selectProblems, solutionsAt, type Workspace } from '../../workspace/workspace.ts';
import { EXIT } from '../exit.ts';
import { nothingToJudge, reportsDir } from '../judging.ts';
import type { EngineFlags } from '../options.ts';
import { printLines, printWarning } from '../output.ts';
import { openWorkspace, withEngine } from '../session.ts';

interface StressOptions extends WorkspaceOptions, EngineFlags, Budget, Substitutes {
  seed?: number;
  save?: boolean;
  json?: boolean;
  out?: string;
}

async function findSubject(
  path: string,
  workspace: Workspace,
  options: StressOptions,
): Promise<{ problem?: Problem; submission: Submission }> {
  if (!statOrNothing(path)) throw new InputError(`${path}: no such file or folder`);
  const alone = (): { submission: Submission } => ({
    submission: solutionAt(path, { id: 'stress', aliases: [] }, workspace.languages),
  });
  const mayBeAlone = options.against !== undefined && options.generator !== undefined && options.problem === undefined;
  if ((options.problem ?? workspace.currentProblem) === undefined && (await workspace.catalog.names()).length === 0) {
    if (mayBeAlone) return alone();
    throw new InputError(
      'there is no problem here to test against: name one with --problem, or give both --against (a solution to trust) and --generator',
    );
  }
  const selection = await selectProblems(workspace, options);
  const { inPlay, matching } = selection;
  const collection = await solutionsAt([path], workspace, selection);
  const [submission, ...others] = collection.submissions;
  if (mayBeAlone && matching.index.ofPath(shownPath(path).split('/')).length === 0) return alone();
  if (!submission) throw nothingToJudge(collection, path);
  if (others.length > 0) throw new InputError(`${path} holds ${others.length + 1} solutions, and stress takes one`);
  const [problem] = await workspace.catalog.load(inPlay.filter(({ id }) => id === submission.problem));
  return { problem, submission };
}

function commandToRepeat(path: string, options: StressOptions, seed: number, runs: number): string {
  const { problem, problemsDir, language, against, generator, tolerance } = options;
  const flags = Object.entries({
    problem,
    'problems-dir': problemsDir,
    language,
    against,
    generator,
    tolerance,
    seed,
    runs,
  });
  const words = [path, ...flags.flatMap(([name, value]) => (value === undefined ? [] : [`--${name}`, String(value)]))];
  return `umpire stress ${commandLine(words)}`;
}

function notesOn({ first, last }: StressFailure, dir: string | undefined): string[] {
  const recipe = withValues(first.draft.recipe, first.draft.values);
  const origin =
    'generate' in recipe
      ? `generate: ${JSON.stringify(recipe.generate)}`
      : `command: ${recipe.command.map((word) => shownPath(String(word))).join(' ')}`;
  const canShrink = 'generate' in recipe || first.draft.values.length > 0;
  const file = dir && last.outcome.input !== undefined && join(dir, 'stress-input.txt');
  if (file) writeReportFile(file, last.made.input);
  return [
    `First found with ${origin}, seed: ${first.draft.seed}.`,
    ...(!canShrink && SHRINKABLE.includes(first.outcome.verdict)
      ? ['To shrink it, put a range such as 1..100 in the generator’s command.']
      : []),
    ...(file ? [`The input is in ${shownPath(file)}.`] : []),
  ];
}

function failureJson({ outcome, draft, made, expected, actual }: FailingCase): object {
  const { verdict, message, hint, stderr, files, channel, file } = outcome;
  return {
    verdict,
    seed: draft.seed,
    input: made.input.toString(),
    ...{ arguments: made.arguments, files, channel, file },
    expected: expected.toString(),
    actual: actual.toString(),
    message,
    hint,
    stderr,
  };
}

export async function stress(path: string, options: StressOptions): Promise<number> {
  const workspace = await openWorkspace(options);
  const { problem, submission } = await findSubject(path, workspace, options);
  if (options.save && !problem) throw new InputError('--save adds the case to a problem: name one with --problem');
  // The limit is the problem's own, whatever stands in for its reference or its cases.
  const timed = problem?.limits.auto
    ? await withEngine(workspace, options, [problem.dir], (engine) =>
        withLimitInForce(engine, problem, { warn: printWarning }),
      )
    : problem;
  const subject = substituted(timed ?? problemOfNothing(), options);
  const { seed = randomInt(1_000_000) } = options;
  const schedule = new Schedule(subject.groups, seed);
  if (schedule.isEmpty)
    throw new InputError(`${subject.id} has no generated case: add one to cases.yaml, or give --generator`);
  const dir = reportsDir(workspace, options);

  const progress: Progress = { runs: 0, uncompared: 0 };
  const status = options.json ? undefined : new StatusLine(() => progressText(progress));
  const { runs, seconds, against } = options;
  const test = { problem: subject, submission, schedule, runs, seconds, referenceMayBeSlow: against !== undefined };
  const caught = await withEngine(workspace, options, [dir, subject.dir, against], (engine) =>
    runStressTest(engine, test, progress),
  )
    .catch((error: unknown) => (error instanceof CompileError ? error : Promise.reject(error)))
    .finally(() => status?.stop());

  const json = (failure: object | null): string[] => [
    inertJson({ format: 1, runs: progress.runs, seed, uncompared: progress.uncompared, failure }),
  ];
  if (caught instanceof CompileError) {
    const failure = { verdict: 'CE', seed, input: '', expected: '', actual: '', message: caught.message };
    printLines(
      options.json
        ? json(failure)
        : [`${paintVerdict('CE')} ${inertLine(submission.path)}`, ...quotedBlock(caught.message)],
    );
    return EXIT.failed;
  }
  if (!caught) {
    const uncompared = `${options.against} broke a limit, so ${progress.uncompared} of the runs tested only time, memory and crashes.`;
    printLines(
      options.json
        ? json(null)
        : [
            ...wrapped(`${paint.green('No failure')} in ${progressText(progress)} (--seed ${seed}).`),
            ...(progress.uncompared > 0 ? wrapped(inertLine(uncompared)) : []),
          ],
    );
    return EXIT.ok;
  }
  const notes = [
    ...notesOn(caught, dir),
    ...(options.save && problem ? [`Saved in cases.yaml as ${saveCase(problem, caught.last)}.`] : []),
    'To see it again:',
    `  ${commandToRepeat(path, options, seed, progress.runs)}`,
  ];
  printLines(
    options.json
      ? json(failureJson(caught.last))
      : [...stressFailureLines(caught.last, caught.first, progress.runs), '', ...notes.map(inertLine)],
  );
  return EXIT.failed;
}
