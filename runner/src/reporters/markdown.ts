import type { Mark } from '../model/marks.ts';
import type { Report, Result } from '../model/report.ts';
import { decidingCase } from '../model/scoring.ts';
import { describeSandbox } from '../sandbox/status.ts';
import { CHALLENGES_HEADING, challengeDetails, challengeGroups } from './challenges.ts';
import { changesText } from './changes.ts';
import {
  changeText,
  distinctNames,
  headings,
  manualText,
  rowNote,
  STEPS_HEADING,
  settleAdvice,
  settleLines,
  testPoints,
} from './class-text.ts';
import { autoTimeText, countVerdicts, NOTHING_CHANGED } from './counts.ts';
import { COUNTEREXAMPLE_HEADING, counterexampleDetails, detailsOf } from './details.ts';
import { type Cell, gridOf, markColumns } from './grid.ts';
import { openMarksText } from './open-marks.ts';
import { entryPath, escapeMarkup, headline, visible } from './text.ts';

/** GitHub drops a job summary of more than 1 MiB. */
const MAX_BYTES = 1_000_000;

/** Character references keep text from becoming markup, a link or a mention. */
function escapeMarkdown(text: string): string {
  return visible(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|&~#@$!]|:(?=\S)|\.(?<=www\.)/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${visible(text)}\n${fence}\n\n`;
}

function cellText(cell: Cell, mark: Mark): string {
  if (typeof cell !== 'object') return `${cell ?? ''} ${changeText(mark)}`.trim();
  const sign = cell.verdict === 'AC' ? '✅' : cell.verdict === 'JE' ? '⚠️' : '❌';
  return [sign, cell.verdict, String(testPoints(mark) ?? ''), changeText(mark)].filter(Boolean).join(' ');
}

function blocks(details: [label: string, text: string][]): string[] {
  return details.map(([label, text]) => `${escapeMarkdown(label)}:\n\n${fenced(text)}`);
}

function searchBlocks({ counterexample: found, searchNote }: Result): string[] {
  const note = searchNote === undefined ? [] : [`${escapeMarkdown(searchNote)}\n\n`];
  if (!found) return note;
  const heading = `**${COUNTEREXAMPLE_HEADING}:** ${escapeMarkdown(found.message ?? found.verdict)}\n\n`;
  return [heading, ...blocks(counterexampleDetails(found)), ...note];
}

function folded(title: string, body: string[]): string {
  return `<details><summary>${escapeMarkup(title).replace(/\s+/g, ' ')}</summary>\n\n${body.join('')}</details>\n\n`;
}

function failure(result: Result): string {
  const deciding = decidingCase(result.cases);
  const message = result.message.includes('\n') ? [fenced(result.message)] : [];
  const details = [...message, ...blocks(deciding ? detailsOf(deciding) : []), ...searchBlocks(result)];
  return folded(`${result.verdict} ${entryPath(result)}: ${headline(result)}`, details);
}

function* sections(report: Report): Generator<string> {
  const { results, unmatched, sandbox } = report;
  const columns = markColumns(report);
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |\n`;
  const tally = results.length + unmatched.length === 0 ? NOTHING_CHANGED : `${countVerdicts(results)}.`;
  const setting = [autoTimeText(results) ?? [], describeSandbox(sandbox)].flat().join(' ');
  yield `# Umpire\n\n${tally} ${escapeMarkdown(setting)}\n\n`;
  if (results.length > 0)
    yield line(['', ...headings(report, columns, 'Total').map(escapeMarkdown)]) +
      line(['---', ...columns.map(({ manual }) => (manual ? '--:' : '---')), '--:']);
  const rows = gridOf(report);
  const names = distinctNames(rows).map(escapeMarkdown);
  for (const [at, { cells, marks, total }] of rows.entries())
    yield line([
      names[at],
      ...columns.map(({ manual }, column) =>
        manual ? manualText(marks[column]) : cellText(cells[column], marks[column]),
      ),
      String(total ?? ''),
    ]);
  const notes = rows.map((row) => rowNote(report, row));
  if (notes.some(Boolean)) yield `\n## ${STEPS_HEADING}\n\n`;
  for (const [at, note] of notes.entries()) if (note) yield `- ${names[at]}: ${escapeMarkdown(note)}\n`;
  if (report.checks.length > 0) yield '\n## Changed problems\n\n';
  for (const { level, problem, check, message } of report.checks) {
    yield `- ${level === 'ok' ? '✅' : level === 'warning' ? '⚠️' : '❌'} ${escapeMarkdown(`${problem}, ${check}: ${message}`)}\n`;
  }
  const [changed, ...changes] = changesText(report.changes);
  if (changed) yield `\n## Changed marks\n\n${changed}\n\n`;
  for (const change of changes) yield `- ${escapeMarkdown(change)}\n`;
  const [open, ...advice] = openMarksText(report);
  if (open) yield `\n## Open marks\n\n${open}\n\n${advice.map((line) => `- ${escapeMarkdown(line)}\n`).join('')}`;
  if (unmatched.length > 0) yield '\n## Unmatched\n\n';
  for (const { path, reason } of unmatched.filter(({ waiting }) => !waiting))
    yield `- ${escapeMarkdown(path)}: ${escapeMarkdown(reason)}\n`;
  const settle = settleLines(unmatched);
  if (settle.length > 0)
    yield `\n${escapeMarkdown(settleAdvice(report.marks?.assignment))}\n\n${fenced(settle.join('\n'))}`;
  if (report.challengeNotes) yield `\n## ${CHALLENGES_HEADING}\n\n`;
  for (const group of challengeGroups(report)) yield folded(group.title, blocks(challengeDetails(group)));
  for (const note of report.challengeNotes ?? []) yield `- ${escapeMarkdown(note)}\n`;
  const failed = results.filter(({ verdict }) => verdict !== 'AC');
  if (failed.length > 0) yield '\n## Failures\n\n';
  for (const result of failed) yield failure(result);
}

export function* summaryMarkdown(report: Report, bytesTaken = 0): Generator<string> {
  let size = bytesTaken;
  for (const section of sections(report)) {
    size += Buffer.byteLength(section);
    if (size > MAX_BYTES) return yield '\nThe rest is left out for lack of room; report.json has everything.\n';
    yield section;
  }
}
