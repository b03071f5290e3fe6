/** `run --case`: one case, with nothing cut short. */

import type { JudgeOptions } from '../judge/submission.ts';
import { withOnlyCase } from '../model/only-case.ts';
import type { Problem } from '../model/problem.ts';
import type { Report } from '../model/report.ts';
import { usedTimeMs } from '../model/report.ts';
import { formatMemory, formatTime } from '../model/units.ts';
import { givenDetails } from '../reporters/details.ts';
import { labelled, messageLines } from '../reporters/terminal/failure.ts';
import { paintVerdict } from '../reporters/terminal/style.ts';
import { inertLine } from '../reporters/text.ts';
import { readAll } from '../storage/data.ts';

/**
 * The problem with only the case of this name or id. A suite's tests have no names until the cases are made, and an
 * automatic limit needs every case.
 */
export function narrowed(problem: Problem, wanted: string): Problem {
  const hasSuites = problem.groups.some(({ cases }) => cases.some(({ suite }) => suite));
  return hasSuites || problem.limits.auto ? { ...problem, onlyCase: wanted } : withOnlyCase(problem, wanted);
}

export class FullView {
  private readonly seen = new Map<string, Record<string, string | undefined>>();

  readonly observe: NonNullable<JudgeOptions['observeRun']> = (
    { path },
    { given: { input }, expected: { output: answer } },
    { output, stderr },
  ) => {
    const text = (data: typeof input): string => readAll(data).toString();
    this.seen.set(path, {
      input: text(input),
      expected: answer && text(answer),
      output: text(output),
      stderr: stderr() || undefined,
    });
  };

  lines({ results }: Report): string[] {
    return results.flatMap(({ path, verdict, message, cases: [item] }) => {
      const used = [formatTime(usedTimeMs(item) ?? 0), ...(item.memoryKb ? [formatMemory(item.memoryKb)] : [])].join(
        ', ',
      );
      const texts = {
        ...Object.fromEntries(givenDetails(item)),
        input: item.input,
        stderr: item.stderr || undefined,
        ...this.seen.get(path),
        ...(item.file && {
          [`expected ${item.file}`]: item.expected,
          [`written ${item.file}`]: item.actual || undefined,
        }),
        printed: item.stdout,
        hint: item.hint,
      };
      const { command, input, expected, output, ...rest } = texts as Record<string, string | undefined>;
      return [
        ...Object.entries({ command, input, expected, output, ...rest }).flatMap(([label, text]) =>
          text === undefined ? [] : labelled(label, text.replace(/\n$/, '')),
        ),
        `${paintVerdict(verdict)} ${inertLine(`${path} on ${item.group}/${item.name}`)}${item.verdict === 'SKIP' ? '' : ` (${used})`}`,
        ...(message ? messageLines(item.message ?? message) : []),
      ];
    });
  }
}
