import type { Verification } from '../../authoring/verify/findings.ts';
import type { Finding, Result } from '../../model/report.ts';
import { groupVerdict } from '../../model/scoring.ts';
import { inertLine } from '../text.ts';
import { messageLines } from './failure.ts';
import { alignColumns, paint, paintVerdict } from './style.ts';

const MARKS = { ok: paint.green('✓'), warning: paint.yellow('!'), error: paint.red('✗'), fault: paint.red('✗') };
const SHOWN_OF_A_CHECK = 10;

export function findingLines(findings: Finding[]): string[] {
  return findings.flatMap(({ level, check, message }, at) => {
    const own = findings.filter((other) => other.check === check);
    const place = own.indexOf(findings[at]);
    if (place > SHOWN_OF_A_CHECK) return [];
    return messageLines(
      place === SHOWN_OF_A_CHECK ? `and ${own.length - place} more; --json lists them all` : message,
      `  ${MARKS[level]} ${check.padEnd(12)}`,
    );
  });
}

function tableLines(solutions: Verification['solutions']): string[] {
  const cells = (result: Result): string[] => result.groups.map(({ name }) => paintVerdict(groupVerdict(result, name)));
  const rows = solutions.map(({ name, expected, result }) => [
    `${expected.includes(result.verdict) ? MARKS.ok : MARKS.error} ${inertLine(name)}`,
    expected.join('/'),
    ...cells(result),
    String(result.score ?? ''),
  ]);
  const head = ['', 'expected', ...solutions[0].result.groups.map(({ name }) => inertLine(name)), 'score'];
  return alignColumns([head.map((text) => paint.bold(text)), ...rows], 1).map((line) => `  ${line}`);
}

export function verificationLines({ problem, findings, solutions }: Verification): string[] {
  return [
    paint.bold(inertLine(problem)),
    ...findingLines(findings),
    '',
    ...(solutions.length > 0 ? [...tableLines(solutions), ''] : []),
  ];
}
