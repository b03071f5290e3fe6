import type { Report } from '../model/report.ts';

/** A result a line, so that a large report is never one string. */
export function* reportJson({ results, ...rest }: Report): Generator<string> {
  yield `${JSON.stringify(rest).slice(0, -1)},"results":[`;
  for (const [index, result] of results.entries()) yield `${index > 0 ? ',' : ''}\n${JSON.stringify(result)}`;
  yield '\n]}\n';
}
