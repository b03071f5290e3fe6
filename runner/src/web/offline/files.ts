/** Writing a run's reports and feedback pages to a folder. */
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '../../model/report.ts';
import { writeReportFile } from '../../reporters/files.ts';
import { reportJson } from '../../reporters/json.ts';
import { junitXml } from '../../reporters/junit.ts';
import { summaryMarkdown } from '../../reporters/markdown.ts';
import { readPart } from '../../storage/data.ts';
import { isFile, isFolder } from '../../storage/files.ts';
import { feedbackPages, type SourcesOf } from './feedback.tsx';
import { SIGNATURE } from './page.tsx';
import { reportHtml } from './report.tsx';

const REPORTERS: Record<string, (report: Report, sourcesOf: SourcesOf) => Iterable<string>> = {
  'report.json': (report) => reportJson(report),
  'junit.xml': junitXml,
  'summary.md': (report) => summaryMarkdown(report),
  'report.html': reportHtml,
};

export function writeReports(dir: string, report: Report, sourcesOf: SourcesOf): void {
  for (const [name, render] of Object.entries(REPORTERS)) writeReportFile(join(dir, name), render(report, sourcesOf));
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
