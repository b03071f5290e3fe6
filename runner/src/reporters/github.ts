/** What a run adds to a GitHub Actions job: a summary, and annotations on the failing files. */
import { appendFileSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import type { Report, Result } from '../model/report.ts';
import { decidingCase } from '../model/scoring.ts';
import { isFolder, statOrNothing } from '../storage/files.ts';
import { detailsOf } from './details.ts';
import { summaryMarkdown } from './markdown.ts';
import { inert } from './text.ts';

/** GitHub shows at most this many annotations of each level for one step. */
const MAX_ANNOTATIONS = 10;
const MAX_MESSAGE = 3000;

interface Annotation {
  path: string;
  line?: number;
  title: string;
  message: string;
}

function command(level: 'error' | 'warning', { path, line, title, message }: Annotation): string {
  const encoded = (text: string, special: RegExp): string => inert(text).replace(special, encodeURIComponent);
  const file = relative(process.env.GITHUB_WORKSPACE ?? '.', resolve(path));
  const properties = Object.entries({ file, line: String(line ?? 1), title }).map(
    ([key, value]) => `${key}=${encoded(value, /[%\n:,]/g)}`,
  );
  return `::${level} ${properties.join(',')}::${encoded(message.slice(0, MAX_MESSAGE), /[%\n]/g)}`;
}

function annotationOf(result: Result, fileNames: string[]): Annotation {
  const deciding = decidingCase(result.cases);
  const details = deciding ? detailsOf(deciding).map(([label, text]) => `${label}:\n${text.slice(0, 500)}`) : [];
  const trace = result.verdict === 'CE' ? result.message : (deciding?.stderr ?? '');
  const lineIn = (name: string): string | undefined =>
    trace
      .split(basename(name))
      .slice(1)
      .map((rest) => /^(?::|\(|", line )(\d+)/.exec(rest)?.[1])
      .find(Boolean);
  const inFolder = isFolder(result.path);
  const name = inFolder ? (fileNames.find(lineIn) ?? fileNames[0] ?? '') : result.path;
  const title = `${result.verdict} on ${result.problem}`;
  return {
    path: inFolder ? join(result.path, name) : name,
    line: Number(lineIn(name) ?? 1),
    title,
    message: [result.message, ...details].join('\n'),
  };
}

export function annotationLines(
  { results, unmatched, checks }: Report,
  namesOf: (result: Result) => string[],
): string[] {
  const failed = results.filter(({ verdict }) => verdict !== 'AC').slice(0, MAX_ANNOTATIONS);
  const findings = (...levels: string[]): Annotation[] =>
    checks
      .filter(({ level }) => levels.includes(level))
      .map(({ path, problem, check, message }) => ({ path, title: `${problem}: ${check}`, message }));
  const leftOut = (isWork: boolean): Annotation[] =>
    unmatched
      .filter(({ kind }) => (kind === 'source') === isWork)
      .map(({ path, reason }) => ({ path, title: 'Not judged', message: reason }));
  const errors = [
    ...findings('error', 'fault'),
    ...failed.map((result) => annotationOf(result, namesOf(result))),
    ...leftOut(true),
  ];
  return [
    ...errors.slice(0, MAX_ANNOTATIONS).map((annotation) => command('error', annotation)),
    ...[...findings('warning'), ...leftOut(false)]
      .slice(0, MAX_ANNOTATIONS)
      .map((annotation) => command('warning', annotation)),
  ];
}

/** Appends as much as fits, since the step's earlier commands may have used part of the summary's size limit. */
export function appendJobSummary(path: string, report: Report): void {
  appendFileSync(path, [...summaryMarkdown(report, statOrNothing(path)?.size)].join(''));
}
