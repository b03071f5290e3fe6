/** What `run` and `grade` share. */

import { accessSync, constants, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { withCounterexamples } from '../authoring/counterexample/wanted.ts';
import { judgeBatch } from '../judge/batch.ts';
import type { Engine } from '../judge/engine.ts';
import { reportOf } from '../judge/report.ts';
import type { JudgeOptions } from '../judge/submission.ts';
import type { Upload } from '../marks/upload.ts';
import { causeOf, InputError, messageOf, Refusal } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import { redact, reveal } from '../model/redact.ts';
import type { Report, Result } from '../model/report.ts';
import { findYaml } from '../problems/folder.ts';
import { writeReportFile } from '../reporters/files.ts';
import { annotationLines, appendJobSummary } from '../reporters/github.ts';
import { gradescopeJson } from '../reporters/gradescope.ts';
import { reportJson } from '../reporters/json.ts';
import { LiveProgress } from '../reporters/terminal/live.ts';
import { IS_LIVE, paint } from '../reporters/terminal/style.ts';
import { summaryLines } from '../reporters/terminal/summary.ts';
import { uptimeMs } from '../reporters/terminal/uptime.ts';
import { inertLine } from '../reporters/text.ts';
import { shownPath } from '../storage/files.ts';
import type { Collection } from '../submissions/collection.ts';
import type { SourcesOf } from '../web/offline/feedback.tsx';
import { writeFeedback, writeReports } from '../web/offline/files.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { JudgingOptions } from './options.ts';
import { printLines, printPieces, printWarning } from './output.ts';
import { withEngine } from './session.ts';

export interface Job {
  workspace: Workspace;
  problems: Problem[];
  collection: Collection;
  /** Whether every author was expected to hand in every problem. */
  wholeClass: boolean;
  /** Where the submissions came from. */
  sources: string[];
  /** Whether each author gets a page. */
  withFeedback?: boolean;
  /** Whether what students get shows hidden cases whole. */
  reveals?: boolean;
  toVerify?: Problem[];
  /** What Gradescope's results are marked by, where an assignment is named. */
  upload?: Upload;
}

/** The folder for reports. It is checked before judging, so that no work is lost if it cannot be written. */
export function reportsDir({ root }: Workspace, { out }: { out?: string }): string | undefined {
  const dir = out === undefined ? root && join(root, 'reports') : resolve(out);
  try {
    if (dir) mkdirSync(dir, { recursive: true });
    if (dir) accessSync(dir, constants.W_OK);
    return dir;
  } catch (error) {
    throw new InputError(
      `${shownPath(dir as string)}: reports cannot be written there: ${causeOf(error)}; choose another folder with --out`,
    );
  }
}

export function nothingToJudge({ unmatched, ignored }: Collection, where: string): InputError {
  const reasons = [...unmatched, ...ignored].slice(0, 20).map(({ path, reason }) => `\n${path}: ${reason}`);
  const advice = unmatched.some(({ doubt }) => doubt === 'problem') ? '\nName the problem with --problem.' : '';
  return new InputError(`nothing to judge in ${where}${reasons.join('')}${advice}`);
}

function needOneStudent({ submissions }: Collection): void {
  const own = submissions.filter(({ reference }) => !reference);
  const [authors, problems] = [new Set(own.map(({ author }) => author)), new Set(own.map(({ problem }) => problem))];
  const fault = authors.size > 1 ? 'several authors' : problems.size < own.length && 'several solutions to one problem';
  if (fault) throw new Refusal(`--gradescope writes one student’s results, but there are ${fault} here`);
}

async function verifyAll(engine: Engine, problems: Problem[], options: JudgingOptions): Promise<Report['checks']> {
  const checks: Report['checks'] = [];
  for (const problem of problems) {
    const { findings } = await (await import('../authoring/verify/verify.ts')).verifyProblem(engine, problem, options);
    const place = { problem: problem.id, path: shownPath(findYaml(problem.dir, 'cases') ?? problem.dir) };
    checks.push(...findings.map((finding) => ({ ...place, ...finding })));
  }
  return checks;
}

/** Why the languages of these results do not work. A judge error's own message may quote a hidden case. */
async function toolchainFaults({ programs, languages }: Engine, results: Result[]): Promise<string[]> {
  const ids = new Set(results.filter(({ verdict }) => verdict === 'JE').map(({ language }) => language));
  const faults = await Promise.all(
    [...ids].map((id) => programs.selfTest(languages.get(id)).then(() => [], messageOf)),
  );
  return faults.flat();
}

/** A report with the toolchain faults, which only Gradescope's results show. */
type Judged = Report & { faults?: string[] };

/** What no submission may read. */
export function secretsOf(
  { workspace, problems, sources, toVerify = [] }: Job,
  options: JudgingOptions,
): (string | undefined)[] {
  return [reportsDir(workspace, options), ...sources, ...[...problems, ...toVerify].map(({ dir }) => dir)];
}

export async function judgeJob(job: Job, options: JudgingOptions & JudgeOptions): Promise<Judged> {
  const { workspace, problems, collection, wholeClass, toVerify = [] } = job;
  if (options.gradescope !== undefined) needOneStudent(collection);
  const secrets = secretsOf(job, options);
  const progress = options.json ? undefined : new LiveProgress();
  try {
    return await withEngine(workspace, options, secrets, async (engine) => {
      const workers =
        options.queue === undefined
          ? undefined
          : new (await import('../queue/sender.ts')).QueueJudge(engine, options.queue, printWarning);
      const judged = await judgeBatch(
        engine,
        problems,
        collection.submissions,
        { ...options, warn: printWarning },
        progress,
        workers,
      );
      const results = await withCounterexamples(engine, problems, collection.submissions, judged, {
        ...options,
        warn: printWarning,
      });
      const shown = options.publicOnly ? results.map((result) => redact(result)) : results;
      return {
        ...reportOf(engine.sandbox, problems, collection, shown, wholeClass),
        checks: await verifyAll(engine, toVerify, options),
        faults: options.gradescope === undefined ? undefined : await toolchainFaults(engine, results),
      };
    });
  } finally {
    progress?.stop();
  }
}

function sourceReader({ submissions }: Collection): SourcesOf {
  const byPath = new Map(submissions.map((submission) => [`${submission.language} ${submission.path}`, submission]));
  return ({ language, path }) => {
    try {
      return byPath.get(`${language} ${path}`)?.read().files ?? [];
    } catch {
      // The result already says why the sources cannot be read.
      return [];
    }
  };
}

export async function presentReport(
  { faults, ...report }: Judged,
  job: Job,
  options: JudgingOptions,
  startedAt = 0,
): Promise<void> {
  const dir = reportsDir(job.workspace, options);
  const readSources = sourceReader(job.collection);
  if (dir) writeReports(dir, report, (result) => (options.publicOnly && result.reference ? [] : readSources(result)));
  const forStudents = job.reveals ? { ...report, results: report.results.map(reveal) } : report;
  if (dir && job.withFeedback) writeFeedback(dir, forStudents, readSources);
  if (options.gradescope !== undefined)
    writeReportFile(options.gradescope, gradescopeJson(forStudents, job.upload, faults));
  if (process.env.GITHUB_ACTIONS === 'true') {
    const lines = annotationLines(report, (result) => readSources(result).map(({ name }) => name));
    (options.json ? process.stderr : process.stdout).write(lines.map((line) => `${line}\n`).join(''));
    if (process.env.GITHUB_STEP_SUMMARY) appendJobSummary(process.env.GITHUB_STEP_SUMMARY, report);
  }
  if (options.json) return printPieces(reportJson(report));
  const gap = !IS_LIVE && report.results.length > 1 ? [''] : [];
  printLines([
    ...gap,
    ...summaryLines(report, uptimeMs() - startedAt),
    ...(dir ? [paint.dim(`Reports are in ${inertLine(shownPath(dir))}/.`)] : []),
  ]);
}
