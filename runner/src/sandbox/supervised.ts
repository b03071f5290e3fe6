import { spawn } from 'node:child_process';
import { Interrupted, JudgeError } from '../model/errors.ts';
import type { Cache } from '../storage/cache.ts';
import { supervisorBinary } from './compile-supervisor.ts';
import type { Facts, Launch, Runner } from './launch.ts';
import { bodySize, CANCEL, decodeReply, encodeRequest, type Mechanisms, type RawFacts } from './protocol.ts';

interface Message {
  header: unknown;
  body: Buffer;
}

/** One running supervisor. */
export class Supervisor {
  /** What the kernel offers. */
  readonly greeting: Promise<Mechanisms>;
  failure?: JudgeError;
  private readonly input: NodeJS.WritableStream;
  private readonly ended: Promise<void>;
  private received: Buffer = Buffer.alloc(0);
  private waiting?: { resolve(message: Message): void; reject(error: Error): void };

  constructor(binary: string) {
    // Detached, so that a signal to the judge's whole group leaves it alive to end what it started.
    // Loading execa would take longer than judging a small case does.
    const child = spawn(binary, { detached: true, env: {} });
    let complaint = '';
    // A write fails once it has died, which its end reports.
    this.input = child.stdin.on('error', () => {});
    this.greeting = this.nextMessage().then(({ header }) => header as Mechanisms);
    child.stdout.on('data', (chunk: Buffer) => this.receive(chunk));
    child.stderr.on('data', (chunk: Buffer) => {
      complaint += chunk;
    });
    this.ended = new Promise<string>((resolve) => {
      child.on('error', ({ message }) => resolve(message));
      child.on('close', (code, signal) => resolve(signal ? `killed by ${signal}` : `exit code ${code}`));
    }).then((cause) => {
      this.failure = new JudgeError(`the supervisor ended unexpectedly: ${complaint.trim() || cause}`);
      this.waiting?.reject(this.failure);
    });
  }

  private nextMessage(): Promise<Message> {
    return new Promise((resolve, reject) => {
      if (this.failure) reject(this.failure);
      else this.waiting = { resolve, reject };
    });
  }

  private receive(chunk: Buffer): void {
    this.received = this.received.length > 0 ? Buffer.concat([this.received, chunk]) : chunk;
    const bodyStart = this.received.indexOf(10) + 1;
    if (bodyStart === 0) return;
    const header: unknown = JSON.parse(this.received.toString('latin1', 0, bodyStart));
    const body = this.received.subarray(bodyStart);
    if (Array.isArray(header) && body.length < bodySize(header)) return;
    this.received = body.subarray(body.length);
    this.waiting?.resolve({ header, body });
    this.waiting = undefined;
  }

  ask(request: Buffer): Promise<Message> {
    this.input.write(request);
    return this.nextMessage();
  }

  cancel(): void {
    if (this.waiting) this.input.write(CANCEL);
  }

  /** The end of its input makes it kill whatever is running and leave. */
  close(): Promise<void> {
    this.waiting?.reject(new Interrupted());
    this.waiting = undefined;
    this.input.end();
    return this.ended;
  }
}

/** Runs programs through a supervisor, and starts another if that one has died. */
export class SupervisedRunner implements Runner {
  private readonly mechanisms: Mechanisms;
  private readonly cache: Cache;
  private supervisor?: Supervisor;
  private closed = false;

  constructor(mechanisms: Mechanisms, cache: Cache, started?: Supervisor) {
    this.mechanisms = mechanisms;
    this.cache = cache;
    this.supervisor = started;
  }

  async run(launches: Launch[]): Promise<Facts[]> {
    if (this.closed) throw new Interrupted();
    if (!this.supervisor || this.supervisor.failure) {
      const binary = await supervisorBinary(this.cache);
      if (this.closed) throw new Interrupted();
      this.supervisor = new Supervisor(binary);
      await this.supervisor.greeting;
    }
    const spillBase = this.cache.scratchPath();
    const { header, body } = await this.supervisor.ask(encodeRequest(launches, this.mechanisms, spillBase));
    return decodeReply(header as RawFacts[], body, launches, spillBase);
  }

  cancel(): void {
    this.supervisor?.cancel();
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.supervisor?.close();
  }
}
