import { join } from 'node:path';
import type { execa as Execa, ResultPromise } from 'execa';
import { Interrupted, JudgeError } from '../model/errors.ts';
import { type Limits, wallLimitMs } from '../model/limits.ts';
import { formatTime } from '../model/units.ts';
import type { Cache } from '../storage/cache.ts';
import { excerptEnds } from '../storage/data.ts';
import { INSTALL_DIR } from '../storage/install.ts';
import { type Answer, type Call, type Module, OVER_BUDGET, type Tasks } from './tasks.ts';

const HOST_SCRIPT = join(INSTALL_DIR, 'runner/dist/host.cjs');
const KEPT_STDERR = 8000;
const UNLIMITED_MS = 2 ** 31 - 1;

/** Runs the program that a module converses with, given the id of the module's process. */
type StartOther = (pid: number | undefined) => Promise<unknown>;

/** A long-lived Node process that runs a problem's modules, one call at a time. */
class Host {
  alive = true;
  readonly ended: Promise<void>;
  private readonly child: ResultPromise;
  private stderr = '';
  private settle?: (answer: Answer) => void;

  constructor(execa: typeof Execa, memoryKb: number) {
    const heap = `--max-old-space-size=${Math.ceil(memoryKb / 1024)}`;
    this.child = execa(process.execPath, [heap, '--enable-source-maps', HOST_SCRIPT], {
      ipc: true,
      serialization: 'advanced',
      buffer: false,
      detached: true,
      reject: false,
      stdio: ['ignore', 'ignore', 'pipe'],
      // Loading extra certificates can double Node's start-up, and a module has no use for them.
      env: { NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined },
    });
    this.child.stderr?.on('data', (chunk: Buffer) => {
      this.stderr = (this.stderr + chunk).slice(-KEPT_STDERR);
    });
    this.child.on('message', (answer: Answer) => this.settle?.(answer));
    this.ended = this.child.then(({ signal, exitCode }) => {
      this.alive = false;
      const overBudget = this.stderr.split(OVER_BUDGET)[1]?.trim();
      const crash = /heap out of memory/.test(this.stderr)
        ? 'ran out of memory'
        : `ended its process (${signal ?? `exit code ${exitCode}`})\n${excerptEnds(this.stderr)}`.trim();
      this.settle?.({ error: overBudget ?? crash });
    });
  }

  ask(call: Call): Promise<Answer> {
    return new Promise((resolve) => {
      this.stderr = '';
      this.settle = resolve;
      // If this fails the host has died, and its end settles the call.
      this.child.send(call, () => {});
    });
  }

  /** The module may wait for the other program as long as that runs, so its wall limit starts when that has ended. */
  async converse(call: Call, startOther: StartOther): Promise<Answer> {
    const { wallMs } = call.budget;
    const answer = this.ask({ ...call, budget: { ...call.budget, wallMs: UNLIMITED_MS } });
    await Promise.race([answer, startOther(this.child.pid).catch(() => {})]);
    let late: Answer | undefined;
    const timer = setTimeout(() => {
      late = { error: `did not finish within ${formatTime(wallMs)} (limits.tools)` };
      void this.kill();
    }, wallMs);
    const given = await answer;
    clearTimeout(timer);
    return late ?? given;
  }

  kill(): Promise<void> {
    this.child.kill('SIGKILL');
    return this.ended;
  }
}

/** Starts hosts as they are needed and replaces those that die. Callers hold a job slot, which bounds their number. */
export class Hosts {
  private readonly all = new Set<Host>();
  private idle: Host[] = [];
  private closed = false;
  private readonly cache: Cache;

  constructor(cache: Cache) {
    this.cache = cache;
  }

  async call<Kind extends keyof Tasks>(
    kind: Kind,
    module: Module,
    request: Tasks[Kind]['request'],
    limits: Limits,
    startOther?: StartOther,
  ): Promise<Tasks[Kind]['reply']> {
    const { execa } = await import('execa');
    if (this.closed) throw new Interrupted();
    this.cache.relyOn(module.bundle);
    this.idle = this.idle.filter(({ alive }) => alive);
    const host = this.idle.pop() ?? new Host(execa, limits.memoryKb);
    this.all.add(host);
    const budget = { cpuMs: limits.timeMs, wallMs: wallLimitMs(limits.timeMs), memoryKb: limits.memoryKb };
    const call = { kind, module, budget, request };
    const answer = await (startOther ? host.converse(call, startOther) : host.ask(call));
    if (this.closed) throw new Interrupted();
    if (host.alive) this.idle.push(host);
    else this.all.delete(host);
    if ('reply' in answer) return answer.reply as Tasks[Kind]['reply'];
    throw new JudgeError(`${module.shown} ${answer.error}`);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.all].map((host) => host.kill()));
  }
}
