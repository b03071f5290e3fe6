/** When a repository's last commit was made. Git is shown the repository's objects, and nothing else of it. */
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { MB } from '../model/limits.ts';
import { readRegularFile, realPath } from '../storage/files.ts';

const AT_ONCE = 4;
const TIMEOUT_MS = 10_000;
/** By the length of an object's name. */
const HASHES: Record<number, string> = { 40: 'sha1', 64: 'sha256' };

/** Throws if the path leads through a link or `..`, which could reach another's repository. */
function inside(dir: string, name: string): string {
  const path = `${dir}/${name}`;
  if (realPath(path) !== path) throw new Error(`${path} leads elsewhere`);
  return path;
}

function headOf(dir: string): string | undefined {
  const text = (name: string): string => readRegularFile(inside(dir, name), 16 * MB, false).toString();
  const head = text('HEAD').trim();
  const ref = /^ref: (refs\/.+)$/.exec(head)?.[1];
  if (!ref) return head;
  if (existsSync(join(dir, ref))) return text(ref).trim();
  const packed = text('packed-refs').split(/\r?\n/);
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

/** Makes an empty repository for each hash, whose settings stand in place of the student's. */
function makeStandIns(home: string): void {
  for (const hash of Object.values(HASHES)) {
    mkdirSync(join(home, hash, 'refs'), { recursive: true });
    writeFileSync(join(home, hash, 'HEAD'), 'ref: refs/heads/main\n');
    const config = `[core]\nrepositoryformatversion = 1\nbare = true\n[extensions]\nobjectformat = ${hash}\n`;
    writeFileSync(join(home, hash, 'config'), config);
  }
}

async function commitTime(dir: string, home: string): Promise<number | undefined> {
  try {
    const [head = '', objects] = [headOf(dir), inside(dir, 'objects')];
    if (!/^[\da-f]+$/.test(head) || !HASHES[head.length] || !isSelfContained(objects)) return undefined;
    const env = {
      PATH: process.env.PATH,
      GIT_DIR: join(home, HASHES[head.length]),
      GIT_OBJECT_DIRECTORY: objects,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CONFIG_GLOBAL: devNull,
      GIT_ALLOC_LIMIT: '64m',
    };
    const options = { env, cwd: home, timeout: TIMEOUT_MS, maxBuffer: 16 * MB };
    const { stdout } = await promisify(execFile)('git', ['cat-file', 'commit', head], options);
    const seconds = /\ncommitter [^\n]*> (\d{1,11}) [-+]\d{4}\n/.exec(`${stdout.split('\n\n')[0]}\n`)?.[1];
    return seconds === undefined ? undefined : 1000 * Number(seconds);
  } catch {
    // An empty or broken repository has no time, which leaves open the marks that need one.
    return undefined;
  }
}

/** The committer's time of `HEAD` in each `.git` folder, given by its real path. `home` is an empty folder. */
export async function commitTimes(dirs: string[], home: string): Promise<Map<string, number | undefined>> {
  makeStandIns(home);
  const times = new Map<string, number | undefined>();
  const queue = dirs.values();
  const work = async (): Promise<void> => {
    for (const dir of queue) times.set(dir, await commitTime(dir, home));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return times;
}
