/** Wrong outputs that a case's checker would let pass, because of what that case's answer is. */
import { compare } from '../../checkers/compare.ts';
import { isInteger } from '../../checkers/decimal.ts';
import { kindOf } from '../../kinds/kinds.ts';
import { caseRunners } from '../../kinds/runners.ts';
import type { Case } from '../../model/case.ts';
import { isFault } from '../../model/errors.ts';
import type { PreparedProblem } from '../../model/prepared.ts';
import { type Comparison, looseNameOf } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { counted } from '../../model/units.ts';
import type { Services } from '../../programs/services.ts';
import { opened } from '../../storage/content.ts';
import { type Data, isText, readAll, readPart } from '../../storage/data.ts';

const MAX_BYTES = 1 << 20;
/** A checker of the problem's own takes a process for each try. */
const MAX_TOOL_TRIES = 6;

const WARNINGS = {
  empty: (cases: string): string => `it accepts an empty output on ${cases}`,
  echo: (cases: string): string => `it accepts an echo of the input on ${cases}`,
  integer: (cases: string): string =>
    `its tolerance lets a wrong integer pass on ${cases}; add "exactIntegers: true" if integers must be equal`,
};

/** Whether an integer in the answer may be off by one. */
function hasLooseInteger(answer: Data, { type, tolerance, exactIntegers }: Comparison): boolean {
  if (!tolerance || exactIntegers) return false;
  const tokens = readPart(answer, 0, MAX_BYTES)
    .toString()
    .split(type === 'numbers' ? /[^\d.eE+-]+|\.(?!\d)/ : /\s+/);
  if (answer.length > MAX_BYTES) tokens.pop();
  return tokens.some(
    (token) => isInteger(token) && Math.max(tolerance.absolute, tolerance.relative * Math.abs(Number(token))) >= 1,
  );
}

export async function checkLeniency(services: Services, problem: PreparedProblem): Promise<Finding[]> {
  const runnerFor = caseRunners(services, problem);
  const accepts = async (item: Case<Data>, answer: Data, output: Buffer): Promise<boolean> => {
    // For some cases that is simply the right output.
    if (!compare(output, answer, { type: 'tokens', ignoreCase: false }) && output.length > 0) return false;
    const { checkOutput } = await runnerFor(item);
    return services.slots
      .use(
        async (runner) => (await checkOutput?.(runner, { ...item, expected: { output: answer } }, output))?.ok === true,
      )
      .catch((error: unknown) => (isFault(error) ? false : Promise.reject(error)));
  };
  const found = { empty: new Set<string>(), echo: new Set<string>(), integer: new Set<string>() };
  let toolTries = 0;
  for (const { name, cases } of problem.groups) {
    for (const prepared of cases) {
      const checker = prepared.checking?.checker ?? problem.checker;
      const comparison = 'type' in checker ? checker : undefined;
      const loose = comparison && looseNameOf(comparison);
      const triesEcho = comparison ? loose !== undefined : toolTries++ < MAX_TOOL_TRIES;
      if (kindOf(prepared).isJson || !(triesEcho || comparison?.tolerance)) continue;
      const [id, item] = [`${name}/${prepared.name}`, opened(services.cache, prepared)];
      const { output, writes = {} } = item.expected;
      for (const answer of [...(output ? [output] : []), ...Object.values(writes)].filter(isText)) {
        if (comparison && hasLooseInteger(answer, comparison)) found.integer.add(id);
        if (!triesEcho || Math.max(answer.length, item.given.input.length) > MAX_BYTES) continue;
        const isBlank = readAll(answer).toString().trim() === '';
        const mustBeEmpty = isBlank && loose !== 'contains' && loose !== 'regex';
        if (mustBeEmpty) continue;
        const echo = Buffer.concat([readAll(item.given.input), Buffer.from(item.given.arguments?.join(' ') ?? '')]);
        if (loose && (await accepts(item, answer, Buffer.alloc(0)))) found.empty.add(id);
        else if (echo.length > 0 && (await accepts(item, answer, echo))) found.echo.add(id);
      }
    }
  }
  return (['empty', 'echo', 'integer'] as const).flatMap((fault): Finding[] => {
    const [first, ...others] = found[fault];
    const cases = others.length > 0 ? `${first} and ${counted(others.length, 'other case')}` : first;
    return first === undefined ? [] : [{ level: 'warning', check: 'checker', message: WARNINGS[fault](cases) }];
  });
}
