/**
 * The conversation with the supervisor. It greets with a JSON line of what the kernel offers.
 *
 * A request is a 4-byte length and then fields: a tag, a 4-byte length, the value and a NUL. `P` opens a program and
 * holds its numbers; `a`, `e` and `d` are its arguments, environment and folder; `r`, `l` and `w` its grants; the
 * other capitals its descriptors in order. An empty request cancels the one under way.
 *
 * A reply is a JSON line of facts, followed by the bytes of each small output and each log.
 */
import { constants } from 'node:os';
import { getSystemErrorMap } from 'node:util';
import { JudgeError } from '../model/errors.ts';
import { formatTime } from '../model/units.ts';
import type { Data } from '../storage/data.ts';
import { capacityOf, MAX_FOLDER_DEPTH } from './disk.ts';
import type { Facts, Launch, StopReason, Stream } from './launch.ts';

/** What the kernel offers, or what is used of it. `landlock` is a version, or a negated errno. */
export interface Mechanisms {
  landlock: number;
  seccomp: boolean;
}

export interface RawFacts {
  exitCode: number;
  signal: number;
  cpuUs: number;
  wallUs: number;
  waitUs: number;
  memoryKb: number;
  endOrder: number;
  stopped: StopReason | 'starved' | '';
  refusedProcess: boolean;
  failure: string;
  errno: number;
  /** For each descriptor: bytes written, and bytes that follow in the reply. */
  streams: [number, number][];
}

type Field = [tag: string, value: string | Buffer];

export const CANCEL: Buffer = Buffer.alloc(4);

const TAGS = { nothing: 'N', log: 'L', merged: 'M', peer: 'C' };

function streamField(stream: Stream, spillPath: string): Field {
  if (stream.kind === 'input') return Buffer.isBuffer(stream.data) ? ['I', stream.data] : ['F', stream.data.path];
  if (stream.kind === 'fifo') return ['W', stream.path];
  return stream.kind === 'output' ? ['O', spillPath] : [TAGS[stream.kind], ''];
}

function spillPathOf(spillBase: string, program: number, descriptor: number): string {
  return `${spillBase}-${program}-${descriptor}`;
}

function addFields(fields: Field[], launch: Launch, index: number, mechanisms: Mechanisms, spillBase: string): void {
  const { limits, policy, writable } = launch;
  const capacity = writable && capacityOf(writable);
  const numbers = [
    limits.cpuMs,
    limits.wallMs,
    limits.memoryKb,
    limits.outputBytes,
    limits.tasks,
    capacity?.bytes ?? 0,
    capacity?.entries ?? 0,
    MAX_FOLDER_DEPTH,
    Number(launch.processes),
    Number(launch.compiler ?? false),
    Number(policy?.socketPairs ?? false),
    Number(policy?.executes ?? false),
    policy ? Math.max(0, mechanisms.landlock) : 0,
    Number(policy !== undefined && mechanisms.seccomp),
    (launch.acceptCode ?? -1) + 1,
    launch.user?.uid ?? 0,
    launch.user?.gid ?? 0,
    launch.partner ?? 0,
    policy?.libraryDescriptors ?? 0,
  ];
  fields.push(['P', numbers.map(Math.ceil).join(' ')], ['d', launch.cwd]);
  for (const argument of launch.argv) fields.push(['a', argument]);
  for (const name in launch.env) fields.push(['e', `${name}=${launch.env[name]}`]);
  for (const path of policy?.read ?? []) fields.push(['r', path]);
  for (const path of policy?.list ?? []) fields.push(['l', path]);
  if (writable) fields.push(['w', writable.dir]);
  for (const [descriptor, stream] of launch.streams.entries()) {
    fields.push(streamField(stream, spillPathOf(spillBase, index, descriptor)));
  }
}

export function encodeRequest(launches: Launch[], mechanisms: Mechanisms, spillBase: string): Buffer {
  const fields: Field[] = [];
  for (const [index, launch] of launches.entries()) addFields(fields, launch, index, mechanisms, spillBase);
  const request = Buffer.allocUnsafe(fields.reduce((sum, [, value]) => sum + 6 + Buffer.byteLength(value), 4));
  let at = request.writeUInt32LE(request.length - 4);
  for (const [tag, value] of fields) {
    const size = typeof value === 'string' ? request.write(value, at + 5) : value.copy(request, at + 5);
    request[at] = tag.charCodeAt(0);
    at = request.writeUInt32LE(size, at + 1) + size;
    request[at++] = 0;
  }
  return request;
}

export function bodySize(reply: RawFacts[]): number {
  let size = 0;
  for (const { streams } of reply) for (const [, sent] of streams) size += sent;
  return size;
}

function signalName(signal: number): string {
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `signal ${signal}`;
}

export function decodeReply(reply: RawFacts[], body: Buffer, launches: Launch[], spillBase: string): Facts[] {
  let at = 0;
  return reply.map((raw, index): Facts => {
    if (raw.failure) {
      const cause = getSystemErrorMap().get(-raw.errno)?.[1] ?? `error ${raw.errno}`;
      throw new JudgeError(`the supervisor could not ${raw.failure} (${launches[index].argv[0]}): ${cause}`);
    }
    if (raw.stopped === 'starved') {
      const waited = `it waited ${formatTime(raw.waitUs / 1000)} of ${formatTime(raw.wallUs / 1000)} for a core`;
      throw new JudgeError(
        `the machine is too busy to finish this run: ${waited}. Judge it again when the machine is quieter`,
      );
    }
    const streams = raw.streams.map(([written, sent], descriptor): Data => {
      at += sent;
      const spilt = sent < written && launches[index].streams[descriptor].kind === 'output';
      return spilt
        ? { path: spillPathOf(spillBase, index, descriptor), length: written }
        : body.subarray(at - sent, at);
    });
    return {
      exitCode: raw.signal ? null : raw.exitCode,
      signal: raw.signal ? signalName(raw.signal) : null,
      cpuMs: raw.cpuUs / 1000,
      wallMs: raw.wallUs / 1000,
      waitMs: raw.waitUs / 1000,
      memoryKb: raw.memoryKb,
      stopped: raw.stopped || null,
      maxDiskBytes: launches[index].writable?.maxBytes,
      refusedProcess: raw.refusedProcess,
      endOrder: raw.endOrder,
      streams,
    };
  });
}
