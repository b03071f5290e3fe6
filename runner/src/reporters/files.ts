import { causeOf, codeOf, InputError } from '../model/errors.ts';
import type { Report } from '../model/report.ts';
import { shownPath, writeWhole } from '../storage/files.ts';
import { gridOf } from './grid.ts';

export function writeReportFile(path: string, data: string | Buffer | Iterable<string>): void {
  try {
    writeWhole(path, data);
  } catch (error) {
    throw codeOf(error) ? new InputError(`${shownPath(path)}: cannot be written: ${causeOf(error)}`) : error;
  }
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
