/** A rejection that comes first is a wrong answer. Otherwise the solution's own failure decides. */
import { rmSync } from 'node:fs';
import type { CheckResult } from '../../checkers/checker.ts';
import { openCheckers } from '../../checkers/open-checkers.ts';
import { ToolCall, type ToolProgram } from '../../checkers/tool-call.ts';
import { calledAs, openTool } from '../../checkers/tools.ts';
import { JudgeError } from '../../model/errors.ts';
import { type Limits, wallLimitMs } from '../../model/limits.ts';
import type { PreparedRules, PreparedTool } from '../../model/prepared.ts';
import { formatTime } from '../../model/units.ts';
import type { Module } from '../../modules/tasks.ts';
import { type Failure, failureOf } from '../../programs/failure.ts';
import type { Program } from '../../programs/program.ts';
import type { Services } from '../../programs/services.ts';
import type { WorkingFolder } from '../../programs/working-folder.ts';
import { makeFifos } from '../../sandbox/fifos.ts';
import { type Facts, LOG, PEER, type Runner } from '../../sandbox/launch.ts';
import { type Data, readAll } from '../../storage/data.ts';
import { statOrNothing } from '../../storage/files.ts';
import type { CaseRunner } from '../kind.ts';
import { folderFor } from '../launch.ts';

/** How a solution fared: by its own failure, or else by the interactor's word. */
export interface Conversation {
  facts: Facts;
  failure?: Failure;
  decision?: CheckResult;
  /** What an interactor that accepted it wrote to its output file. */
  written?: Buffer;
}

type Interactor = (
  runner: Runner,
  program: Program,
  limits: Limits,
  data: { input: Data; answer: Data },
  folder?: WorkingFolder,
) => Promise<Conversation>;

export function programInteractor({ cache }: Services, tool: ToolProgram): Interactor {
  return async (runner, program, limits, data, folder) => {
    const call = new ToolCall(cache, tool, { ...data, output: Buffer.alloc(0) });
    try {
      const other = call.launch([PEER, PEER, LOG]);
      other.limits.wallMs += wallLimitMs(limits.timeMs);
      const [ran, toolFacts] = await runner.run([program.asSolution(limits, [PEER, PEER, LOG], { folder }), other]);
      const facts = await program.withFinding(runner, ran);
      const failure = failureOf(facts, limits, program.language);
      if (failure && facts.endOrder < toolFacts.endOrder && !toolFacts.stopped) return { facts, failure };
      const decision = call.ruling(toolFacts);
      if (!decision.ok) return { facts, decision };
      const written = readAll({ path: call.files.output, length: statOrNothing(call.files.output)?.size ?? 0 });
      return { facts, failure, decision, written };
    } finally {
      call.finish();
    }
  };
}

function moduleInteractor({ cache, hosts }: Services, module: Module, toolLimits: Limits): Interactor {
  return async (runner, program, limits, data, folder) => {
    const [toSolution, fromSolution] = await makeFifos(cache);
    const request = { ...data, toSolution, fromSolution, outputBytes: limits.outputBytes };
    const launch = program.asSolution(
      limits,
      [{ kind: 'input', data: { path: toSolution, length: 0 } }, { kind: 'fifo', path: fromSolution }, LOG],
      { folder },
    );
    let running: Promise<Facts[]> = Promise.resolve([]);
    const replying = hosts.call('interact', module, request, toolLimits, (partner) => {
      running = runner.run([{ ...launch, partner }]);
      return running;
    });
    replying.then(
      ({ ruling, sawEnd, flooded }) => (flooded || (!sawEnd && !ruling?.ok)) && runner.cancel(),
      () => runner.cancel(),
    );
    // The solution has been started, if it ever is, by the time the module replies.
    await Promise.allSettled([replying]);
    await Promise.allSettled([running]);
    for (const path of [toSolution, fromSolution]) rmSync(path, { force: true });
    const [[ran], { ruling, crash, sawEnd, flooded, busyMs }] = [await running, await replying];
    const facts = await program.withFinding(runner, ran);
    // Only the supervisor can leave the interactor's time out of the solution's.
    if (facts.stopped === 'wall' && facts.cpuMs === null && busyMs > facts.wallMs / 2) {
      throw new JudgeError(`${module.shown} kept the solution waiting: it was busy for ${formatTime(busyMs)}`);
    }
    if (!sawEnd && !ruling?.ok) return { facts, decision: ruling };
    const failure = failureOf(flooded ? { ...facts, stopped: 'output' } : facts, limits, program.language);
    if (!failure && crash) throw new JudgeError(`${module.shown} ${crash}`);
    return { facts, failure, decision: ruling };
  };
}

export async function open(services: Services, rules: PreparedRules): Promise<CaseRunner> {
  const tool = await openTool(services, rules.interactor as PreparedTool, rules.toolLimits);
  const checkerFor = 'type' in rules.checker ? undefined : await openCheckers(services, rules);
  return {
    async run(runner, program, item, limits) {
      const interact =
        'program' in tool
          ? programInteractor(services, calledAs(tool, item.checking))
          : moduleInteractor(services, tool, rules.toolLimits);
      const data = { input: item.given.input, answer: item.expected.output ?? Buffer.alloc(0) };
      const folder = folderFor(services, rules, { program, item, limits });
      const { facts, failure, decision, written } = await interact(runner, program, limits, data, folder).finally(() =>
        folder?.remove(),
      );
      // A group's arguments are the interactor's alone.
      const checker = checkerFor?.({ checking: { fullScore: item.checking?.fullScore } });
      return {
        facts,
        failure,
        check: () => (checker && written ? checker({ ...data, output: written }, runner) : (decision as CheckResult)),
        answer() {
          if (!written) throw new JudgeError(`the interactor rejects it: ${decision?.message ?? 'it gives no reason'}`);
          return { output: written };
        },
      };
    },
  };
}
