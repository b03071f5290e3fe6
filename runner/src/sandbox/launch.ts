import type { Data } from '../storage/data.ts';

/** Where one of a program's descriptors leads. */
export type Stream =
  | { kind: 'nothing' }
  | { kind: 'input'; data: Data }
  /** Kept whole, under the output limit. */
  | { kind: 'output' }
  /** Only its start and end are kept, however much is written. */
  | { kind: 'log' }
  /** Shares the descriptor before it. */
  | { kind: 'merged' }
  /** A pipe to the other program of the request. */
  | { kind: 'peer' }
  /** A FIFO that the judge made, for writing. */
  | { kind: 'fifo'; path: string };

export interface LaunchLimits {
  cpuMs: number;
  wallMs: number;
  memoryKb: number;
  outputBytes: number;
  /** Threads, in all its processes. */
  tasks: number;
}

/** All that a contained program can reach. The paths are real ones, with no links in them. */
export interface Policy {
  read: string[];
  /** Folders whose names may be listed, though not all their files may be read. */
  list: string[];
  socketPairs: boolean;
  /** Whether it may replace itself with another program even where it can write, as a runtime's launcher does. */
  executes?: boolean;
  /** How many descriptors it gets beyond the usual number. */
  libraryDescriptors?: number;
  /** The program's own folder, one of `read`, which no other program may enter. */
  own?: string;
}

/** The one folder that a program may write in. */
export interface Writable {
  dir: string;
  maxBytes: number;
  /** What the judge put there, which does not count against the limit. */
  laid?: { bytes: number; entries: number };
}

/** One program to run. */
export interface Launch {
  argv: string[];
  env: Record<string, string>;
  cwd: string;
  limits: LaunchLimits;
  /** Descriptors 0, 1, 2 and perhaps 3. */
  streams: Stream[];
  /** Absent for the problem's own programs, which are trusted. */
  policy?: Policy;
  /** Whether it may start processes. Their time and memory then count as its own. */
  processes: boolean;
  writable?: Writable;
  /** A compiler keeps the machine's stack limit and huge pages, and is excused if it fails while memory runs out. */
  compiler?: boolean;
  /** In a pair, any other end of this program stops the other one. */
  acceptCode?: number;
  /** The ids to run under, which only root can give. */
  user?: { uid: number; gid: number };
  /** The id of a process of the judge that it converses with. Its waits for a core are the program's too. */
  partner?: number;
}

/** `files` is for too many files and folders, or folders nested too deep. */
export type StopReason = 'cpu' | 'wall' | 'memory' | 'output' | 'tasks' | 'disk' | 'files' | 'cancel' | 'peer';

/** What happened to one program. No verdict has been drawn from it yet. */
export interface Facts {
  exitCode: number | null;
  signal: string | null;
  cpuMs: number | null;
  wallMs: number;
  /** The part of the wall time that was spent waiting for a core, which the wall limit does not count. */
  waitMs: number;
  memoryKb: number | null;
  stopped: StopReason | null;
  /** The limit of its writable folder, if it had one. */
  maxDiskBytes?: number;
  /** Whether it tried to start a process, and the call was made to fail. */
  refusedProcess: boolean;
  /** 1 for the program of the request that ended first. */
  endOrder: number;
  /** By descriptor. The caller discards an output. */
  streams: Data[];
}

/** Runs one request at a time. A failure of its own is thrown as a judge error, never reported as the program's. */
export interface Runner {
  run(launches: Launch[]): Promise<Facts[]>;
  /** Stops the request that is under way, if there is one. */
  cancel(): void;
  close(): Promise<void>;
}

export const NOTHING: Stream = { kind: 'nothing' };
export const OUTPUT: Stream = { kind: 'output' };
export const LOG: Stream = { kind: 'log' };
export const MERGED: Stream = { kind: 'merged' };
export const PEER: Stream = { kind: 'peer' };
export const LOG_PART_BYTES = 16384;
