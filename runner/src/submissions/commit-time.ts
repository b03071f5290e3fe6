/** When a repository's last commit was made. Git is shown the repository's objects and branches, and nothing else of it. */
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { MB } from '../model/limits.ts';
import { readRegularFile, realPath } from '../storage/files.ts';

const AT_ONCE = 4;
const TIMEOUT_MS = 10_000;
/** By the length of an object's name. */
const HASHES: Record<number, string> = { 40: 'sha1', 64: 'sha256' };
/** GitHub Classroom commits when a teacher changes the assignment, and a workflow may commit a badge after each push. */
const BOT = /^github-(classroom|actions)(\[bot\])? </;
const GITHUB = /^GitHub <noreply@github\.com>/;
const MAX_BOT_COMMITS = 100;

interface Commit {
  time: number;
  parent?: string;
  /** A student who amends a bot's commit leaves its author as it was, so the committer counts too. */
  isByBot: boolean;
}

/** Throws if the path leads through a link or `..`, which could reach another's repository. */
function inside(dir: string, name: string): string {
  const path = `${dir}/${name}`;
  if (realPath(path) !== path) throw new Error(`${path} leads elsewhere`);
  return path;
}

function textOf(dir: string, name: string): string {
  return readRegularFile(inside(dir, name), 16 * MB, false).toString();
}

function headInFiles(dir: string): string | undefined {
  const head = textOf(dir, 'HEAD').trim();
  const ref = /^ref: (refs\/.+)$/.exec(head)?.[1];
  if (!ref) return head;
  if (existsSync(join(dir, ref))) return textOf(dir, ref).trim();
  const packed = textOf(dir, 'packed-refs').split(/\r?\n/);
  return packed.find((line) => line.endsWith(` ${ref}`))?.split(' ')[0];
}

/** Whether it holds only ordinary files and folders, and borrows no objects from another repository. */
function isSelfContained(dir: string): boolean {
  return readdirSync(dir, { withFileTypes: true }).every((entry) =>
    entry.isDirectory()
      ? isSelfContained(join(dir, entry.name))
      : entry.isFile() && entry.name.toLowerCase() !== 'alternates',
  );
}

/** Makes an empty repository, whose settings stand in place of the student's. */
function makeStandIn(dir: string, hash: string, reftable?: string): string {
  mkdirSync(join(dir, 'refs'), { recursive: true });
  writeFileSync(join(dir, 'HEAD'), 'ref: refs/heads/main\n');
  const extensions = `objectformat = ${hash}\n${reftable ? 'refstorage = reftable\n' : ''}`;
  writeFileSync(join(dir, 'config'), `[core]\nrepositoryformatversion = 1\nbare = true\n[extensions]\n${extensions}`);
  if (reftable) symlinkSync(reftable, join(dir, 'reftable'));
  return dir;
}

async function git(standIn: string, objects: string, args: string[]): Promise<string> {
  const env = {
    PATH: process.env.PATH,
    GIT_DIR: standIn,
    GIT_OBJECT_DIRECTORY: objects,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: devNull,
    GIT_ALLOC_LIMIT: '64m',
  };
  const options = { env, cwd: standIn, timeout: TIMEOUT_MS, maxBuffer: 16 * MB };
  return (await promisify(execFile)('git', args, options)).stdout;
}

/** Branches in the reftable format are binary, so Git reads them. That takes Git 2.45, as making them does. */
async function headInReftable(dir: string, objects: string, home: string): Promise<string | undefined> {
  const reftable = inside(dir, 'reftable');
  if (!isSelfContained(reftable) || /[/\\]/.test(textOf(reftable, 'tables.list'))) return undefined;
  for (const hash of Object.values(HASHES)) {
    const standIn = makeStandIn(mkdtempSync(join(home, 'reftable-')), hash, reftable);
    const head = await git(standIn, objects, ['rev-parse', '--verify', 'HEAD']).catch(() => undefined);
    if (head) return head.trim();
  }
  return undefined;
}

/** Throws if there is no such commit. */
async function readCommit(name: string, objects: string, home: string): Promise<Commit> {
  if (!/^[\da-f]+$/.test(name) || !HASHES[name.length]) throw new Error(`"${name}" names no object`);
  const [header] = (await git(join(home, HASHES[name.length]), objects, ['cat-file', 'commit', name])).split('\n\n');
  const [parent, author = '', committer = ''] = ['parent', 'author', 'committer'].map(
    (key) => new RegExp(`\\n${key} ([^\\n]*)`).exec(header)?.[1],
  );
  const seconds = /> (\d{1,11}) [-+]\d{4}$/.exec(committer)?.[1];
  if (seconds === undefined) throw new Error(`${name} has no time`);
  const isByBot = BOT.test(author) && (BOT.test(committer) || GITHUB.test(committer));
  return { time: 1000 * Number(seconds), parent, isByBot };
}

async function commitTime(dir: string, home: string): Promise<number | undefined> {
  try {
    const objects = inside(dir, 'objects');
    if (!isSelfContained(objects)) return undefined;
    let name = existsSync(join(dir, 'reftable')) ? await headInReftable(dir, objects, home) : headInFiles(dir);
    for (let passed = 0; name && passed <= MAX_BOT_COMMITS; passed++) {
      const { time, parent, isByBot } = await readCommit(name, objects, home);
      if (!isByBot || !parent) return time;
      name = parent;
    }
  } catch {
    // An empty or broken repository has no time, which leaves open the marks that need one.
  }
  return undefined;
}

/**
 * The committer's time of the last commit that no bot made, in each `.git` folder, given by its real path. `home` is an
 * empty folder.
 */
export async function commitTimes(dirs: string[], home: string): Promise<Map<string, number | undefined>> {
  for (const hash of Object.values(HASHES)) makeStandIn(join(home, hash), hash);
  const times = new Map<string, number | undefined>();
  const queue = dirs.values();
  const work = async (): Promise<void> => {
    for (const dir of queue) times.set(dir, await commitTime(dir, home));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return times;
}
