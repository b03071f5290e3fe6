import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, codeOf, InputError } from '../model/errors.ts';
import type { Report } from '../model/report.ts';
import { readPart } from '../storage/data.ts';
import { isFile, isFolder, shownPath, writeWhole } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';
import { gridOf } from './grid.ts';
import { feedbackPage, type SourcesOf } from './html/feedback.ts';
import { SIGNATURE } from './html/page.ts';
import { reportHtml } from './html/report.ts';
import { reportJson } from './json.ts';
import { junitXml } from './junit.ts';
import { summaryMarkdown } from './markdown.ts';

const REPORTERS: Record<string, (report: Report, sourcesOf: SourcesOf) => Iterable<string>> = {
  'report.json': reportJson,
  'junit.xml': junitXml,
  'summary.md': (report) => summaryMarkdown(report),
  'report.html': reportHtml,
};

export function writeReportFile(path: string, data: string | Buffer | Iterable<string>): void {
  try {
    writeWhole(path, data);
  } catch (error) {
    throw codeOf(error) ? new InputError(`${shownPath(path)}: cannot be written: ${causeOf(error)}`) : error;
  }
}

export function writeReports(dir: string, report: Report, sourcesOf: SourcesOf): void {
  for (const [name, render] of Object.entries(REPORTERS)) writeReportFile(join(dir, name), render(report, sourcesOf));
}

/** The file name of each author's page, which is valid and distinct on every file system. */
export function pageNames(report: Report): Map<string, string> {
  const taken = new Set<string>();
  const nameOf = (author: string): string => {
    const stem = [...author.replace(/[\p{Cc}/\\:*?"<>|]|^\./gu, '_')].slice(0, 60).join('');
    let name = `${stem}.html`;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}.html`;
    taken.add(name.toLowerCase());
    return name;
  };
  return new Map(gridOf(report).flatMap(({ author }) => (author === null ? [] : [[author, nameOf(author)]])));
}

/** Each author's page by its file name. */
export function* feedbackPages(report: Report, sourcesOf: SourcesOf): Generator<[name: string, page: string]> {
  if (!report.marks) return;
  const teams = new Map(report.marks.authors.map(({ author, team }) => [author, team]));
  // A team's files are all its members', whoever handed them in.
  const ownerOf = (author: string): string => teams.get(author) ?? author;
  const unmatched = new Map<string, Report['unmatched']>();
  for (const entry of report.unmatched)
    if (entry.author !== undefined) memo(unmatched, ownerOf(entry.author), () => []).push(entry);
  const names = pageNames(report);
  for (const row of gridOf(report)) {
    if (row.author === null) continue;
    const name = names.get(row.author) as string;
    yield [name, feedbackPage(report.marks, row, unmatched.get(ownerOf(row.author)) ?? [], sourcesOf)];
  }
}

/** Pages left from another class are removed, so that none is sent out by mistake. */
export function writeFeedback(dir: string, report: Report, sourcesOf: SourcesOf): void {
  const folder = join(dir, 'feedback');
  const stale = new Set(isFolder(folder) ? readdirSync(folder).map((name) => name.normalize()) : []);
  for (const [name, page] of feedbackPages(report, sourcesOf)) {
    writeReportFile(join(folder, name), page);
    stale.delete(name);
  }
  for (const path of [...stale].map((name) => join(folder, name)).filter(isFile)) {
    if (readPart({ path, length: 200 }, 0, 200).includes(SIGNATURE)) rmSync(path);
  }
}
