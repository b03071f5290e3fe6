import type { Verification } from '../../authoring/verify/findings.ts';
import type { Finding } from '../../model/report.ts';
import { inertLine } from '../text.ts';
import { messageLines } from './failure.ts';
import { solutionTable } from './solution-table.ts';
import { paint } from './style.ts';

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

export function verificationLines({ problem, findings, solutions }: Verification): string[] {
  return [
    paint.bold(inertLine(problem)),
    ...findingLines(findings),
    '',
    ...(solutions.length > 0 ? [...solutionTable(solutions), ''] : []),
  ];
}
