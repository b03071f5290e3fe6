import { closeSync, fstatSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa, type Options } from 'execa';
import { Interrupted, JudgeError } from '../model/errors.ts';
import type { Cache } from '../storage/cache.ts';
import type { Data } from '../storage/data.ts';
import { findProgram } from '../storage/search-path.ts';
import { brokenDiskLimit, capacityOf } from './disk.ts';
import { openFifoPair, openPath } from './fifos.ts';
import { type Facts, type Launch, LOG_PART_BYTES, type Runner, type StopReason, type Stream } from './launch.ts';

const POLL_MS = 20;
/** The same as CLOSING_US in supervisor/watch.c, so that both runners give one verdict. */
const CLOSING_MS = 300;

interface Opened {
  fd?: number;
  path?: string;
}

function keepEnds(log: Buffer, chunk: Buffer): Buffer {
  const all = Buffer.concat([log, chunk]);
  if (all.length <= 2 * LOG_PART_BYTES) return all;
  return Buffer.concat([all.subarray(0, LOG_PART_BYTES), all.subarray(-LOG_PART_BYTES)]);
}

/** The shell sets what limits it can. Its CPU limit is a backstop for when the judge itself has been killed. */
function shellScript({ limits, streams, processes, compiler, writable }: Launch): string {
  const fileBytes = writable && Math.max(capacityOf(writable).bytes, limits.outputBytes);
  return [
    'ulimit -c 0',
    `ulimit -t ${Math.ceil(limits.wallMs / 1000) + 2} 2>/dev/null`,
    fileBytes ? `ulimit -f ${Math.floor(fileBytes / 512) + 1} 2>/dev/null` : ':',
    processes || compiler ? ':' : `ulimit -s ${limits.memoryKb} 2>/dev/null || ulimit -s "$(ulimit -H -s)"`,
    streams[1].kind === 'peer' || streams[1].kind === 'fifo' ? "trap '' PIPE" : ':',
    `exec "$@"${streams[2].kind === 'merged' ? ' 2>&1' : ''}`,
  ].join('; ');
}

/** The portable path: no containment, and no limits but wall time, output and the files in a folder. */
export class DirectRunner implements Runner {
  private readonly cache: Cache;
  private readonly stoppers = new Set<(reason: StopReason) => void>();
  private closed = false;
  private cancelled = false;
  private ends = 0;

  constructor(cache: Cache) {
    this.cache = cache;
  }

  async run(launches: Launch[]): Promise<Facts[]> {
    const absent = launches.find(({ argv }) => !findProgram([argv[0]]));
    if (absent) throw new JudgeError(`could not start ${absent.argv[0]}: it is not an executable file`);
    this.cancelled = false;
    this.ends = 0;
    const peers = launches.length === 2 ? await openFifoPair(this.cache) : [];
    const opened: Opened[][] = launches.map(() => []);
    for (const [index, { streams }] of launches.entries()) {
      for (const [at, stream] of streams.entries()) opened[index].push(await this.open(stream, peers[index]?.[at]));
    }
    if (this.closed) throw new Interrupted();
    const running = Promise.all(launches.map((launch, index) => this.runOne(launch, opened[index])));
    if (this.cancelled) this.cancel();
    const facts = await running;
    if (this.closed) throw new Interrupted();
    return facts;
  }

  private async open(stream: Stream, peerFd: number | undefined): Promise<Opened> {
    const path = this.cache.scratchPath();
    if (stream.kind === 'peer') return { fd: peerFd };
    if (stream.kind === 'fifo') return { fd: await openPath(stream.path, 'w') };
    if (stream.kind === 'output') return { fd: await openPath(path, 'wx'), path };
    if (stream.kind !== 'input') return {};
    if (!Buffer.isBuffer(stream.data)) return { fd: await openPath(stream.data.path, 'r') };
    writeFileSync(path, stream.data);
    return { fd: await openPath(path, 'r') };
  }

  private async runOne(launch: Launch, opened: Opened[]): Promise<Facts> {
    const { limits, streams, writable } = launch;
    const stdio = streams.map(({ kind }, at) => opened[at].fd ?? (kind === 'log' ? 'pipe' : 'ignore'));
    const options = {
      cwd: launch.cwd,
      env: launch.env,
      extendEnv: false,
      buffer: false,
      detached: true,
      reject: false,
    };
    const started = performance.now();
    const child = execa('/bin/sh', ['-c', shellScript(launch), 'sh', ...launch.argv], {
      ...options,
      stdio,
    } as unknown as Options);
    const isInteractor = launch.acceptCode !== undefined && streams[1].kind === 'peer';
    // Without our copy, the solution reads the end of its input as soon as the interactor closes its output.
    if (isInteractor) closeSync(opened.splice(1, 1, {})[0].fd as number);
    const logs: Buffer[] = streams.map(() => Buffer.alloc(0));
    for (const at of streams.keys()) {
      child.stdio[at as 1]?.on('data', (chunk: Buffer) => {
        logs[at] = keepEnds(logs[at], chunk);
      });
    }

    let stopped: StopReason | null = null;
    const killGroup = (): void => {
      try {
        if (child.pid) process.kill(-child.pid, 'SIGKILL');
      } catch {
        // Nothing of it is left.
      }
    };
    const stop = (reason: StopReason): void => {
      stopped ??= reason;
      killGroup();
    };
    const sizeOf = ({ fd, path }: Opened): number => (path && fd !== undefined ? fstatSync(fd).size : 0);
    const floods = (): boolean => opened.some((file) => sizeOf(file) > limits.outputBytes);
    const overflow = (): StopReason | undefined => (floods() ? 'output' : writable && brokenDiskLimit(writable));
    const poll = setInterval(() => {
      const broken = overflow();
      if (broken) stop(broken);
      else if (performance.now() - started > limits.wallMs) stop('wall');
    }, POLL_MS);
    this.stoppers.add(stop);
    // Its exit, not the end of its logs, which a process that it left behind could hold open.
    await Promise.race([child, new Promise((resolve) => child.once('exit', resolve))]);
    clearInterval(poll);
    this.stoppers.delete(stop);
    killGroup();
    const wallMs = performance.now() - started;
    // That end may be why the solution failed, so an interactor on its way out is let go first.
    if (streams[0].kind === 'peer' && !isInteractor && child.exitCode !== 0 && !stopped) await sleep(CLOSING_MS);

    // A judge that was busy sees its timer before it sees an exit that came in time.
    if (stopped === 'wall' && child.signalCode !== 'SIGKILL') stopped = null;
    if (writable && child.signalCode === 'SIGXFSZ') stopped ??= 'disk';
    const facts: Facts = {
      exitCode: child.exitCode,
      signal: child.signalCode,
      cpuMs: null,
      wallMs,
      waitMs: 0,
      refusedProcess: false,
      memoryKb: null,
      stopped: overflow() ?? stopped,
      maxDiskBytes: writable?.maxBytes,
      endOrder: ++this.ends,
      streams: [],
    };
    if (launch.acceptCode !== undefined && child.exitCode !== launch.acceptCode) this.stopAll('peer');
    const outputs = opened.map((file): Data | undefined =>
      file.path ? { path: file.path, length: sizeOf(file) } : undefined,
    );
    for (const { fd } of opened) if (fd !== undefined) closeSync(fd);
    const abandon = setTimeout(() => {
      for (const stream of child.stdio) stream?.destroy();
    }, 1000);
    const { shortMessage } = await child;
    clearTimeout(abandon);
    if (!child.pid) throw new JudgeError(`could not start ${launch.argv[0]}: ${shortMessage}`);
    return { ...facts, streams: outputs.map((output, at) => output ?? logs[at]) };
  }

  private stopAll(reason: StopReason): void {
    for (const stop of this.stoppers) stop(reason);
  }

  cancel(): void {
    this.cancelled = true;
    this.stopAll('cancel');
  }

  async close(): Promise<void> {
    this.closed = true;
    this.cancel();
  }
}
