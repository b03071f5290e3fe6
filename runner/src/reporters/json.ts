import type { Report, Result } from '../model/report.ts';

/** JSON that may go to a log, where CI systems would obey `##[command]` in the middle of a line. */
export function inertJson(value: unknown): string {
  return JSON.stringify(value).replace(/#(?=#(vso|teamcity)?\[)/g, '\\u0023');
}

/** Yields one line for each result, so that a large report is never held as one string. `wholeOf` reads a result that is stored elsewhere. */
export function* reportJson(
  { results, ...rest }: Report,
  wholeOf = (result: Result): Result => result,
): Generator<string> {
  yield `${inertJson(rest).slice(0, -1)},"results":[`;
  for (const [index, result] of results.entries()) yield `${index > 0 ? ',' : ''}\n${inertJson(wholeOf(result))}`;
  yield '\n]}\n';
}
