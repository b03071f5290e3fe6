import type { PreparedRules } from '../model/prepared.ts';
import { type Checking, looseNameOf } from '../model/problem.ts';
import type { Services } from '../programs/services.ts';
import { LOG, NOTHING } from '../sandbox/launch.ts';
import type { Checker, Comparer } from './checker.ts';
import { checkText } from './text-checker.ts';
import { ToolCall, type ToolProgram } from './tool-call.ts';
import { calledAs, openTool } from './tools.ts';

const compareText: Comparer = async (exchange, comparison) => {
  const name = looseNameOf(comparison);
  if (!name) return checkText(exchange, comparison);
  const check =
    name === 'regex'
      ? (await import('./loose/regex-thread.ts')).checkRegexWithoutBlocking
      : (await import('./loose/index.ts')).LOOSE_CHECKERS[name];
  return { ...(await check(exchange, comparison)), comparison: name };
};

export function programChecker({ cache }: Services, tool: ToolProgram): Checker {
  return async (exchange, runner) => {
    const call = new ToolCall(cache, tool, exchange);
    try {
      const [facts] = await runner.run([call.launch([{ kind: 'input', data: exchange.output }, NOTHING, LOG])]);
      return call.ruling(facts);
    } finally {
      call.finish();
    }
  };
}

/** Gives the checker of any case: the case's own, its group's, or else the problem's. */
export async function openCheckers(
  services: Services,
  { checker, toolLimits }: PreparedRules,
  compare: Comparer = compareText,
): Promise<(item: { checking?: Checking }) => Checker> {
  const usual = 'type' in checker ? checker : await openTool(services, checker, toolLimits);
  return ({ checking }) => {
    const chosen = checking?.checker ?? usual;
    if ('type' in chosen) return (exchange) => compare(exchange, chosen);
    if ('program' in chosen) return programChecker(services, calledAs(chosen, checking));
    return (exchange) => services.hosts.call('check', chosen, exchange, toolLimits);
  };
}
