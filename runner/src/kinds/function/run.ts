import { ACCEPTED, type Comparer } from '../../checkers/checker.ts';
import { openCheckers } from '../../checkers/open-checkers.ts';
import { JudgeError } from '../../model/errors.ts';
import type { PreparedRules } from '../../model/prepared.ts';
import type { Failure } from '../../programs/failure.ts';
import type { Services } from '../../programs/services.ts';
import { LOG, OUTPUT } from '../../sandbox/launch.ts';
import { type Data, discard, excerpt, readPart } from '../../storage/data.ts';
import type { CaseRunner } from '../kind.ts';
import { launchCase } from '../launch.ts';
import { type GivenCalls, signatureOf } from './index.ts';
import { compareResults, typeFault } from './results.ts';

/** A driver that cannot call the function writes this, and then why. */
const CANNOT_CALL = '!'.charCodeAt(0);

function failureOfCall(returned: Data): Failure | undefined {
  if (returned.length === 0) return { verdict: 'RE', message: 'the program ended before the function returned' };
  return readPart(returned, 0, 1)[0] === CANNOT_CALL
    ? { verdict: 'CE', message: excerpt(returned).slice(1).trimEnd() }
    : undefined;
}

export async function open(services: Services, rules: PreparedRules): Promise<CaseRunner> {
  const signature = signatureOf(rules);
  const compare: Comparer = (exchange, comparison) => compareResults(exchange, signature, comparison);
  const checkerFor = await openCheckers(services, rules, compare);
  const checkOutput: CaseRunner['checkOutput'] = (runner, item, output) => {
    const answer = item.expected.output;
    return answer ? checkerFor(item)({ input: item.given.input, output, answer }, runner) : ACCEPTED;
  };
  return {
    async run(runner, program, item, limits) {
      const streams = [{ kind: 'input', data: (item.given as GivenCalls<Data>).wire } as const, LOG, LOG, OUTPUT];
      const { facts, failure, folder } = await launchCase(services, rules, { runner, program, item, limits, streams });
      folder?.remove();
      const [, printed, , output] = facts.streams;
      let isOutputTaken = false;
      return {
        facts,
        output,
        printed,
        failure: failure ?? failureOfCall(output),
        check: () => checkOutput(runner, item, output),
        answer() {
          const fault = typeFault(item.given.input, output, signature);
          if (fault) throw new JudgeError(fault);
          isOutputTaken = true;
          return { output };
        },
        release: () => (isOutputTaken ? undefined : discard(output)),
      };
    },
    checkOutput,
  };
}
