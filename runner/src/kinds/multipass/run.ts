/** Each pass is a fresh run under the whole limits. Only the deciding program's feedback folder lasts between them. */
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { CheckResult } from '../../checkers/checker.ts';
import { programChecker } from '../../checkers/open-checkers.ts';
import type { ToolProgram } from '../../checkers/tool-call.ts';
import { calledAs, openTool } from '../../checkers/tools.ts';
import { JudgeError } from '../../model/errors.ts';
import type { PreparedRules, PreparedTool } from '../../model/prepared.ts';
import type { Services } from '../../programs/services.ts';
import { type Facts, LOG, OUTPUT } from '../../sandbox/launch.ts';
import { type Data, discard } from '../../storage/data.ts';
import { statOrNothing } from '../../storage/files.ts';
import { type Conversation, programInteractor } from '../interactive/run.ts';
import type { CaseRunner, Run } from '../kind.ts';
import { type CaseLaunch, folderFor, launchCase } from '../launch.ts';

/** The output is the caller's to discard. */
type Ended = Conversation & { output?: Data };
type Pass = (tool: ToolProgram, launch: Omit<CaseLaunch, 'streams'>, input: Data) => Promise<Ended>;

const NEXT_INPUT = 'nextpass.in';

function conversing(services: Services, rules: PreparedRules): Pass {
  return (tool, launch, input) => {
    const { runner, program, item, limits } = launch;
    const folder = folderFor(services, rules, launch);
    const data = { input, answer: item.expected.output ?? Buffer.alloc(0) };
    return programInteractor(services, tool)(runner, program, limits, data, folder).finally(() => folder?.remove());
  };
}

function checking(services: Services, rules: PreparedRules): Pass {
  return async (tool, launch, input) => {
    const streams = [{ kind: 'input', data: input } as const, OUTPUT, LOG];
    const { facts, failure, folder } = await launchCase(services, rules, { ...launch, streams });
    const exchange = { input, output: facts.streams[1], answer: launch.item.expected.output ?? Buffer.alloc(0) };
    try {
      return {
        facts,
        failure,
        output: exchange.output,
        decision: failure ? undefined : await programChecker(services, tool)(exchange, launch.runner),
      };
    } catch (error) {
      discard(exchange.output);
      throw error;
    } finally {
      folder?.remove();
    }
  };
}

/** The last pass's facts, with the most that any pass used. */
function peakOf(all: Facts[]): Facts {
  const last = all[all.length - 1];
  const most = (key: 'cpuMs' | 'wallMs' | 'memoryKb'): number => Math.max(...all.map((facts) => facts[key] ?? 0));
  return {
    ...last,
    wallMs: most('wallMs'),
    ...(last.cpuMs !== null && { cpuMs: most('cpuMs'), memoryKb: most('memoryKb') }),
  };
}

function runOf(all: Facts[], { failure, decision, output }: Ended): Run {
  const inPass = (message: string = 'rejected by the checker'): string => `pass ${all.length}: ${message}`;
  return {
    facts: failure ? all[all.length - 1] : peakOf(all),
    failure: failure && { ...failure, message: inPass(failure.message) },
    output,
    release: () => output && discard(output),
    check: () =>
      decision?.ok ? decision : { ...(decision as CheckResult), message: inPass(decision?.message || undefined) },
  };
}

export async function open(services: Services, rules: PreparedRules): Promise<CaseRunner> {
  const decider = (await openTool(
    services,
    rules.interactor ?? (rules.checker as PreparedTool),
    rules.toolLimits,
  )) as ToolProgram;
  const pass = (rules.interactor ? conversing : checking)(services, rules);
  return {
    async run(runner, program, item, limits) {
      const dir = services.cache.scratchFolder();
      const feedback = join(dir, 'feedback');
      const tool = { ...calledAs(decider, item.checking), feedback };
      const all: Facts[] = [];
      try {
        mkdirSync(feedback);
        for (let input = item.given.input; all.length < (rules.passes as number); ) {
          const ended = await pass(tool, { runner, program, item, limits }, input);
          all.push(ended.facts);
          const next = statOrNothing(join(feedback, NEXT_INPUT));
          if (!next || ended.failure) return runOf(all, ended);
          if (ended.output) discard(ended.output);
          if (!ended.decision?.ok)
            throw new JudgeError(`${tool.shown} rejected pass ${all.length}, and yet wrote ${NEXT_INPUT}`);
          input = { path: join(dir, 'input'), length: next.size };
          renameSync(join(feedback, NEXT_INPUT), input.path);
        }
        throw new JudgeError(`${tool.shown} asked for more than the ${rules.passes} passes that are allowed`);
      } finally {
        rmSync(dir, { recursive: true, force: true });
      }
    },
  };
}
