import type { PreparedRules } from '../model/prepared.ts';
import type { Services } from '../programs/services.ts';
import { LOG, NOTHING } from '../sandbox/launch.ts';
import type { Checker } from './checker.ts';
import { checkText } from './text-checker.ts';
import { ToolCall, type ToolProgram } from './tool-call.ts';
import { openTool } from './tools.ts';
import { checkReturned } from './value-checker.ts';

function programChecker({ cache }: Services, tool: ToolProgram): Checker {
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

export async function openChecker(
  services: Services,
  { checker, signature, toolLimits }: PreparedRules,
): Promise<Checker> {
  if ('type' in checker) {
    if (!signature) return (exchange) => checkText(exchange, checker);
    return ({ output, answer }) => checkReturned(output, answer, signature.returns, checker);
  }
  const tool = await openTool(services, checker, toolLimits);
  return 'program' in tool
    ? programChecker(services, tool)
    : (exchange) => services.hosts.call('check', tool, exchange, toolLimits);
}
