import { kindOf } from '../../kinds/kinds.ts';
import { caseRunners } from '../../kinds/runners.ts';
import { isFault } from '../../model/errors.ts';
import type { PreparedCase, PreparedProblem } from '../../model/prepared.ts';
import { looseNameOf } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import type { Services } from '../../programs/services.ts';
import { dataOf, opened } from '../../storage/content.ts';
import { readAll } from '../../storage/data.ts';
import { conclude } from './findings.ts';
import { checkLeniency } from './leniency.ts';

const TRIED_CASES = 6;
const MAX_ANSWER_BYTES = 1 << 20;

/** Outputs that are wrong, each made from the answer. */
const SPOILERS: Record<string, (answer: string) => Buffer> = {
  'empty output': () => Buffer.alloc(0),
  'truncated output': (answer) =>
    Buffer.from(answer.trimEnd().slice(0, answer.trimEnd().search(/(?<=^|[\s,])[^\s,]*$/))),
  'garbage output': () => Buffer.from('\xff\x00?! garbage -- }{\n', 'latin1'),
  '"nan" for every token': (answer) => Buffer.from(answer.replace(/\S+/g, 'nan')),
};

export async function checkChecker(services: Services, problem: PreparedProblem): Promise<Finding[]> {
  const { cache, slots } = services;
  const answerOf = ({ expected }: PreparedCase): string =>
    expected.output && expected.output.size <= MAX_ANSWER_BYTES
      ? readAll(dataOf(cache, expected.output)).toString()
      : '';
  // Such a comparison is meant to overlook much of the answer, so a spoilt answer may well be right.
  const isLoose = ({ checking }: PreparedCase): boolean => {
    const checker = checking?.checker ?? problem.checker;
    return 'type' in checker && looseNameOf(checker) !== undefined;
  };
  const warnings = await checkLeniency(services, problem);
  const runnerFor = caseRunners(services, problem);
  const tried = problem.groups
    .flatMap(({ name, points, cases }) => cases.map((item) => ({ id: `${name}/${item.name}`, item, points })))
    .filter(({ item }) => kindOf(item).hasAnswers && !isLoose(item) && !/^(nan|\s)*$/.test(answerOf(item)))
    .slice(0, TRIED_CASES);
  if (tried.length === 0) return warnings;
  const complaints: string[] = [];
  for (const [kind, spoil] of Object.entries(SPOILERS)) {
    for (const { id, item, points } of tried) {
      const { checkOutput } = await runnerFor(item);
      const complaint = await slots
        .use(async (runner) => checkOutput?.(runner, opened(cache, item), spoil(answerOf(item))))
        .then(
          // A scoring checker may pass any output on a case that is worth nothing, and give it 0.
          (result) => result?.ok && (points > 0 || result.rawScore !== 0) && `it accepts ${kind} on ${id}`,
          (error: unknown) => (isFault(error) ? `on ${kind} for ${id}, ${error.message}` : Promise.reject(error)),
        );
      if (!complaint) continue;
      complaints.push(complaint);
      break;
    }
  }
  if (warnings.length > 0 && complaints.length === 0) return warnings;
  return [...conclude('checker', 'error', complaints, 'it rejects empty, truncated and garbage output'), ...warnings];
}
