import { join } from 'node:path';
import { causeOf, codeOf, InputError } from '../model/errors.ts';
import type { Report } from '../model/report.ts';
import { shownPath, writeWhole } from '../storage/files.ts';
import { reportJson } from './json.ts';
import { junitXml } from './junit.ts';
import { summaryMarkdown } from './markdown.ts';

const REPORTERS: Record<string, (report: Report) => Iterable<string>> = {
  'report.json': reportJson,
  'junit.xml': junitXml,
  'summary.md': summaryMarkdown,
};

export function writeReportFile(path: string, data: string | Buffer | Iterable<string>): void {
  try {
    writeWhole(path, data);
  } catch (error) {
    throw codeOf(error) ? new InputError(`${shownPath(path)}: cannot be written: ${causeOf(error)}`) : error;
  }
}

export function writeReports(dir: string, report: Report): void {
  for (const [name, render] of Object.entries(REPORTERS)) writeReportFile(join(dir, name), render(report));
}
