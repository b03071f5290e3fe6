import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CacheLoss, JudgeError } from '../model/errors.ts';
import type { Cache } from '../storage/cache.ts';
import { isFile, stampOf, writeWhole } from '../storage/files.ts';
import { hashOf } from '../storage/hash.ts';
import { BUILD_ID, INSTALL_DIR } from '../storage/install.ts';
import { findProgram } from '../storage/search-path.ts';
import disk from './supervisor/disk.c?raw';
import landlock from './supervisor/landlock.c?raw';
import launch from './supervisor/launch.c?raw';
import listener from './supervisor/listener.c?raw';
import main from './supervisor/main.c?raw';
import reply from './supervisor/reply.c?raw';
import request from './supervisor/request.c?raw';
import seccomp from './supervisor/seccomp.c?raw';
import streams from './supervisor/streams.c?raw';
import header from './supervisor/supervisor.h?raw';
import syscalls from './supervisor/syscalls.h?raw';
import usage from './supervisor/usage.c?raw';
import watch from './supervisor/watch.c?raw';

const UNITS = { disk, landlock, launch, listener, main, reply, request, seccomp, streams, usage, watch };

/** One translation unit compiles in half the time of many. */
const FILES: Record<string, string> = {
  'supervisor.h': header,
  'syscalls.h': syscalls,
  ...Object.fromEntries(Object.entries(UNITS).map(([name, text]) => [`${name}.c`, text])),
  'all.c': Object.keys(UNITS)
    .map((name) => `#include "${name}.c"\n`)
    .join(''),
};

/** The supervisor's binary, compiled on first use. UMPIRE_SUPERVISOR_FLAGS adds compiler flags, such as sanitizers. */
export async function supervisorBinary(cache: Cache): Promise<string> {
  const flags = ['-O1', ...(process.env.UMPIRE_SUPERVISOR_FLAGS ?? '').split(' ').filter(Boolean)];
  // A container may share the cache and have another C library.
  const key = hashOf(FILES, flags, process.arch, stampOf('/etc/os-release'));
  const path = cache.path('supervisors', key);
  if (isFile(path)) return path;

  // The package carries a static one for the platform that packed it. A copy can be run wherever the package lies.
  const packed = join(INSTALL_DIR, `runner/dist/supervisor-${process.arch}-${BUILD_ID}`);
  if (flags.length === 1 && isFile(packed)) {
    writeWhole(path, readFileSync(packed), 0o755);
    return path;
  }

  const compiler = findProgram(['cc', 'gcc', 'clang']);
  if (!compiler) throw new JudgeError('no C compiler (cc, gcc or clang) is on the PATH to build the supervisor');
  const dir = cache.scratchFolder();
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(dir, name), text);
  const { execa } = await import('execa');
  const built = await execa(compiler, [...flags, 'all.c', '-o', 'supervisor'], { cwd: dir, reject: false });
  if (built.failed) {
    if (!Object.keys(FILES).every((name) => isFile(join(dir, name)))) throw new CacheLoss();
    const cause = built.stderr.split('\n').find((line) => line.includes('error')) ?? built.shortMessage;
    throw new JudgeError(`the supervisor did not compile: ${cause}`);
  }
  cache.publish(join(dir, 'supervisor'), 'supervisors', key);
  rmSync(dir, { recursive: true });
  return path;
}
