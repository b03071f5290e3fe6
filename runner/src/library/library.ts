/** What the package exports to a user's own script or tests: the command's pipeline, without its output. */

import { resolve } from 'node:path';
import { withCounterexamples } from '../authoring/counterexample/wanted.ts';
import { exportAs } from '../authoring/export/formats.ts';
import type { Verification } from '../authoring/verify/findings.ts';
import { judgeBatch } from '../judge/batch.ts';
import { type Engine, openEngine } from '../judge/engine.ts';
import { InputError } from '../model/errors.ts';
import { EXPORT_FORMATS, type Exported, type ExportFormat } from '../model/exported.ts';
import type { Problem } from '../model/problem.ts';
import type { Result } from '../model/report.ts';
import type { SandboxMode } from '../model/sandbox-mode.ts';
import { SANDBOX_MODES } from '../model/sandbox-mode.ts';
import type { SimilarityReport } from '../model/similarity.ts';
import type { Submission } from '../model/submission.ts';
import type { Term } from '../model/term.ts';
import { commandCache } from '../storage/command-cache.ts';
import { statOrNothing } from '../storage/files.ts';
import { problemSolution, solutionAt, typedSolution } from '../submissions/single-solution.ts';
import { readWorkspace } from '../workspace/workspace.ts';

/** The path of a file or a folder, or the text of a source. */
export type Solution = string | { language: string; source: string };

interface EngineOptions {
  /** Default `required`: a library cannot warn you, so it refuses where it cannot contain. */
  sandbox?: SandboxMode;
  /** Programs at once. Default: the cores that may be used. */
  jobs?: number;
}

export interface ExportOptions extends EngineOptions {
  format: ExportFormat;
  /** A new or an empty folder. */
  out: string;
}

export interface JudgeOptions extends EngineOptions {
  failFast?: boolean;
  /** Run every case again rather than reuse stored verdicts. */
  fresh?: boolean;
}

export type VerifyOptions = Omit<JudgeOptions, 'failFast'>;

/** As the options of `umpire similar`. */
export interface SimilarOptions {
  assignment?: string;
  roster?: string;
  groups?: string;
  problem?: string;
  only?: string[];
  starter?: string[];
  against?: string[];
  top?: number;
}

/** As the options of `umpire term`. */
export interface TermOptions {
  roster?: string;
}

/** By id or folder, as `--problem` takes it. Mistakes in its files are thrown as an `InputError`. */
export async function loadProblem(idOrFolder: string): Promise<Problem> {
  const { catalog } = await readWorkspace({});
  return (await catalog.load([await catalog.find(idOrFolder)]))[0];
}

async function withEngine<T>(
  problem: Problem,
  { sandbox = 'required', jobs }: EngineOptions,
  work: (engine: Engine, root?: string) => Promise<T>,
): Promise<T> {
  if (!SANDBOX_MODES.includes(sandbox)) throw new InputError(`sandbox must be one of ${SANDBOX_MODES.join(', ')}`);
  if (jobs !== undefined && !(Number.isInteger(jobs) && jobs > 0))
    throw new InputError('jobs must be a whole number, 1 or more');
  const { languages, root } = await readWorkspace({});
  const engine = await openEngine(commandCache(), {
    languages,
    sandbox,
    jobs,
    hidden: [root ?? process.cwd(), problem.dir],
  });
  try {
    return await work(engine, root);
  } finally {
    await engine.close();
  }
}

/** A solution that fails, and a fault of the judge, are both verdicts in the result, not exceptions. */
export async function judge(problem: Problem, solution: Solution, options: JudgeOptions = {}): Promise<Result> {
  const { failFast, fresh } = options;
  if (typeof solution === 'string' && !statOrNothing(solution))
    throw new InputError(`${solution}: no such file or folder`);
  return withEngine(problem, options, async (engine) => {
    const { languages } = engine;
    const at = (path: string): Submission => {
      const own = problem.solutions.find((one) => resolve(problem.dir, one.path) === resolve(path));
      return own
        ? { ...problemSolution(problem, own.path, languages), reference: false }
        : solutionAt(path, problem, languages);
    };
    const submission =
      typeof solution === 'string'
        ? at(solution)
        : typedSolution(solution.source, languages.preferring(solution.language).all[0], problem.id);
    const results = await judgeBatch(engine, [problem], [submission], { failFast, fresh });
    return (await withCounterexamples(engine, [problem], [submission], results, { fresh }))[0];
  });
}

/** As `umpire verify`. What is unsound is a finding, not an exception. */
export async function verify(problem: Problem, options: VerifyOptions = {}): Promise<Verification> {
  const { verifyProblem } = await import('../authoring/verify/verify.ts');
  return withEngine(problem, options, (engine) => verifyProblem(engine, problem, { fresh: options.fresh }));
}

/** As `umpire export`. */
export async function exportProblem(problem: Problem, options: ExportOptions): Promise<Exported> {
  if (!EXPORT_FORMATS.includes(options?.format)) throw new InputError(`format must be ${EXPORT_FORMATS.join(' or ')}`);
  if (!options.out) throw new InputError('out must name a new or an empty folder');
  return withEngine(problem, options, (engine, root) => exportAs(options.format, engine, problem, options.out, root));
}

/** As `umpire similar`, but it writes no file. */
export async function similar(folderOrZip?: string, options: SimilarOptions = {}): Promise<SimilarityReport> {
  const { top } = options;
  if (top !== undefined && !(Number.isInteger(top) && top > 0))
    throw new InputError('top must be a whole number, 1 or more');
  for (const key of ['only', 'starter', 'against'] as const)
    if (!Array.isArray(options[key] ?? [])) throw new InputError(`${key} must be a list`);
  const { compareClass, planComparison } = await import('./similar/compare-class.ts');
  return (await compareClass(await planComparison(await readWorkspace({}), folderOrZip, options))).report;
}

/** As `umpire term`, but it writes no file. */
export async function term({ roster }: TermOptions = {}): Promise<Term> {
  const { readTerm } = await import('./term.ts');
  return readTerm((await readWorkspace({})).root ?? process.cwd(), roster);
}
