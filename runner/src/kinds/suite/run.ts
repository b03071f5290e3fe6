/** Runs a suite's tests in as few processes as it can, and gives each test's part as a run of its own. */
import type { Case } from '../../model/case.ts';
import type { Limits } from '../../model/limits.ts';
import type { PreparedRules } from '../../model/prepared.ts';
import { type Failure, failureOf, withRefusals } from '../../programs/failure.ts';
import type { Program } from '../../programs/program.ts';
import { wasKilled } from '../../programs/repeats.ts';
import type { Services } from '../../programs/services.ts';
import type { Facts, Runner } from '../../sandbox/launch.ts';
import type { Slots } from '../../sandbox/slots.ts';
import type { Data } from '../../storage/data.ts';
import { memo } from '../../storage/memo.ts';
import type { CaseRunner, Run } from '../kind.ts';
import { SuiteFiles } from './files.ts';
import type { Framework, TestEnd } from './framework.ts';
import type { SuiteGiven } from './index.ts';
import { runDriver, type SuiteLaunch, type Transcript } from './process.ts';

const NO_TEXT = Buffer.alloc(0);

function failed(facts: Facts, failure: Failure): Run {
  return { facts, failure, check: () => ({ ok: false }) };
}

/** What the process itself printed may come from any of its tests, so it is not shown with one of them. */
function withLog(facts: Facts, log = ''): Facts {
  return { ...facts, streams: [NO_TEXT, NO_TEXT, Buffer.from(log)] };
}

function runOfEnd({ program, limits }: SuiteLaunch, process: Facts, end: TestEnd, share: number): Run {
  const { status, trace, printed, score, cpuMs = (process.cpuMs ?? 0) * share } = end;
  const facts: Facts = {
    ...withLog(process, trace),
    ...{ exitCode: 0, signal: null, stopped: null, waitMs: 0, wallMs: process.wallMs * share },
    cpuMs: process.cpuMs === null ? null : cpuMs,
    refusedProcess: process.refusedProcess && share === 1,
  };
  const message = program.inOwnTerms(end.message ?? (status === 'passed' ? '' : 'the test failed'));
  const isError = status === 'error' && !score;
  const ok = status === 'passed' && score !== 0;
  const said = status === 'skipped' ? 'the test was skipped, though the reference passes it' : message;
  return {
    facts,
    printed: printed === undefined ? undefined : Buffer.from(printed),
    failure: failureOf({ ...facts, memoryKb: null }, limits) ?? (isError ? { verdict: 'RE', message } : undefined),
    check: () => ({
      ok,
      score,
      message: said || (score === undefined ? undefined : 'the test gave less than full credit'),
    }),
  };
}

/** For a test in which the process ended. Undefined where the tests before it may be the cause. */
function runOfUnfinished({ limits }: SuiteLaunch, { facts, failure, ended, unfinished }: Transcript): Run | undefined {
  const own = { ...facts, cpuMs: facts.cpuMs && facts.cpuMs - Number(unfinished?.cpuMs), memoryKb: null };
  if (facts.stopped === 'cpu' && Number(own.cpuMs) > limits.timeMs)
    return failed(withLog(own), failureOf(own, limits) as Failure);
  if (ended.length > 0) return undefined;
  return failed(facts, failure ?? { verdict: 'RE', message: 'the program ended in the middle of this test' });
}

function runOfUnstarted({ program }: SuiteLaunch, { facts, failure, loadError, isDone }: Transcript): Run {
  if (loadError) {
    const message = withRefusals(`the solution could not be loaded: ${program.inOwnTerms(loadError.message)}`, facts);
    return failed(withLog(facts, loadError.trace), { verdict: 'RE', message });
  }
  if (isDone) return failed(withLog(facts), { verdict: 'RE', message: 'the test never ran' });
  const message = `${failure?.message ?? 'the program ended'}, while the solution was being loaded`;
  // It is not repeated for each test, as a near miss of one test would be.
  return failed({ ...facts, stopped: facts.stopped ?? 'cancel' }, { verdict: failure?.verdict ?? 'RE', message });
}

/** What one process settles of the tests that it was asked for, which is one at least. Null asks for a run alone. */
function settled(launch: SuiteLaunch, transcript: Transcript, ids: string[]): Map<string, Run | null> {
  const { facts, failure, unfinished, isDone } = transcript;
  const wanted = new Set(ids);
  const ended = transcript.ended.filter(({ id }) => wanted.has(id));
  const runs = new Map<string, Run | null>();
  for (const end of ended) if (!runs.has(end.id)) runs.set(end.id, runOfEnd(launch, facts, end, 1 / ended.length));
  // These can be found once the process has ended, and then nothing tells in which test it happened.
  if (ended.length > 0 && isDone && (failure?.verdict === 'MLE' || failure?.verdict === 'OLE'))
    for (const { id } of ended) runs.set(id, ids.length === 1 ? failed(facts, failure) : null);
  if (unfinished && wanted.has(unfinished.id)) {
    const run = runOfUnfinished(launch, { ...transcript, ended });
    if (run) runs.set(unfinished.id, run);
  } else if (isDone || ended.length === 0) {
    const run = runOfUnstarted(launch, transcript);
    for (const id of ids) if (!runs.has(id)) runs.set(id, run);
  }
  return runs;
}

/** One solution's way through one suite. It goes only as far as it is asked to, and holds a slot only while it runs. */
class SharedRun {
  private readonly slots: Slots;
  private readonly launch: SuiteLaunch;
  private readonly ids: string[];
  private readonly runs = new Map<string, Run | null>();
  private running?: Promise<void>;

  constructor(slots: Slots, launch: SuiteLaunch, ids: string[]) {
    this.slots = slots;
    this.launch = launch;
    this.ids = ids;
  }

  private async advance(): Promise<void> {
    const { slots, launch, runs } = this;
    const ids = this.ids.filter((id) => !runs.has(id));
    const start = (runner: Runner): Promise<Transcript> => runDriver(runner, launch, ids);
    let transcript = await slots.use(start);
    if (wasKilled(transcript.facts) && transcript.ended.length === 0 && !transcript.unfinished)
      transcript = await slots.useAlone(start);
    for (const [id, run] of settled(launch, transcript, ids)) runs.set(id, run);
    this.running = undefined;
  }

  async runOf(id: string): Promise<Run | undefined> {
    while (!this.runs.has(id) && this.ids.includes(id)) {
      this.running ??= this.advance();
      await this.running;
    }
    return this.runs.get(id) ?? undefined;
  }
}

export function open({ cache, slots }: Services, rules: PreparedRules): CaseRunner {
  const files = new SuiteFiles(cache, rules);
  const frameworks = new Map<string, Framework>();
  const sharedRuns = new WeakMap<Program, Map<string, SharedRun>>();
  const launchOf = (program: Program, item: Case<Data>, limits: Limits): SuiteLaunch => {
    const { suite } = item.given as SuiteGiven<Data>;
    return { cache, program, limits, framework: memo(frameworks, suite, () => files.frameworkOf(suite)) };
  };
  return {
    shared(program, item, limits) {
      const { suite, test } = item.given as SuiteGiven<Data>;
      const own = sharedRuns.get(program) ?? new Map<string, SharedRun>();
      sharedRuns.set(program, own);
      const begin = (): SharedRun =>
        new SharedRun(slots, launchOf(program, item, limits), files.suites.listed?.[suite] ?? []);
      return memo(own, JSON.stringify([suite, limits]), begin).runOf(test as string);
    },
    async run(runner, program, item, limits) {
      const [launch, id] = [launchOf(program, item, limits), item.given.test as string];
      return settled(launch, await runDriver(runner, launch, [id]), [id]).get(id) as Run;
    },
  };
}
