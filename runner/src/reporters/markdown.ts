import type { Report, Result } from '../model/report.ts';
import { decidingCase } from '../model/scoring.ts';
import { describeSandbox } from '../sandbox/status.ts';
import { detailsOf } from './details.ts';
import { type Cell, gridOf } from './grid.ts';
import { countVerdicts } from './tally.ts';
import { escapeMarkup, headline, visible } from './text.ts';

/** GitHub drops a job summary of more than 1 MiB. */
const MAX_BYTES = 1_000_000;

/** Character references keep text from becoming markup, a link or a mention. */
function plain(text: string): string {
  return visible(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|&~#@$!]|:(?=\S)|\.(?<=www\.)/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${visible(text)}\n${fence}\n\n`;
}

function cellText(cell: Cell): string {
  if (typeof cell !== 'object') return cell ?? '';
  return `${cell.verdict === 'AC' ? '✅' : cell.verdict === 'JE' ? '⚠️' : '❌'} ${cell.verdict} ${cell.score ?? ''}`.trim();
}

function failure(result: Result): string {
  const deciding = decidingCase(result.cases);
  const details = deciding ? detailsOf(deciding).map(([label, text]) => `${label}:\n\n${fenced(text)}`) : [];
  const title = escapeMarkup(`${result.verdict} ${result.path}: ${headline(result)}`).replace(/\s+/g, ' ');
  return `<details><summary>${title}</summary>\n\n${result.message.includes('\n') ? fenced(result.message) : ''}${details.join('')}</details>\n\n`;
}

function* sections(report: Report): Generator<string> {
  const { problems, results, unmatched, sandbox } = report;
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |\n`;
  yield `# Umpire\n\n${countVerdicts(results)}. ${plain(describeSandbox(sandbox))}\n\n`;
  yield line(['', ...problems.map(({ id }) => plain(id)), 'Total']) +
    line(['---', ...problems.map(() => '---'), '--:']);
  for (const { name, cells, total } of gridOf(report))
    yield line([plain(name), ...cells.map(cellText), String(total ?? '')]);
  if (unmatched.length > 0) yield '\n## Unmatched\n\n';
  for (const { path, reason } of unmatched) yield `- ${plain(path)}: ${plain(reason)}\n`;
  const failed = results.filter(({ verdict }) => verdict !== 'AC');
  if (failed.length > 0) yield '\n## Failures\n\n';
  for (const result of failed) yield failure(result);
}

export function* summaryMarkdown(report: Report): Generator<string> {
  let size = 0;
  for (const section of sections(report)) {
    size += Buffer.byteLength(section);
    if (size > MAX_BYTES) return yield '\nThe rest is left out for lack of room; report.json has everything.\n';
    yield section;
  }
}
