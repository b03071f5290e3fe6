import { join } from 'node:path';
import { NO_ALLOWANCE } from '../../model/limits.ts';
import type { Artifact, Build, Language, Probe, Toolchain } from '../language.ts';
import { launchExecutable } from '../steps.ts';
import { RUST_CONVENTIONS } from './conventions.ts';
import { buildFunction } from './function.ts';
import { buildLibrary } from './library.ts';
import { inAnyEdition, linkProgram } from './rustc.ts';
import { starter } from './starter.ts';

const SELF_TEST = `fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    println!("{}", line.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum::<i32>());
}
`;

async function locate(probe: Probe): Promise<Toolchain> {
  // The program may be rustup's shim, which may print notices of its own first.
  const ask = async (...words: string[]): Promise<string> =>
    (await probe.run([probe.program, ...words])).trim().split('\n').at(-1) ?? '';
  const [version, sysroot] = await Promise.all([ask('--version'), ask('--print', 'sysroot')]);
  const rustc = probe.realPath(join(sysroot, 'bin/rustc'));
  return {
    version,
    facts: { rustc },
    runPaths: [],
    buildPaths: [rustc, join(sysroot, 'lib'), ...(await probe.libraries(rustc))],
    watch: [rustc],
  };
}

export const rust: Language = {
  id: 'rust',
  name: 'Rust',
  extensions: ['.rs'],
  conventions: RUST_CONVENTIONS,
  programs: ['rustc'],
  install: 'apt install rustc',
  flags: ['-O', '--cfg', 'online_judge'],
  allowance: NO_ALLOWANCE,
  buildCost: 0.4,
  outOfMemory: /^memory allocation of \d+ bytes failed/m,
  selfTest: SELF_TEST,
  locate,
  starter,
  async build(build: Build): Promise<Artifact> {
    const root = build.main;
    if (build.signature) await buildFunction(build, root, build.signature);
    else
      await inAnyEdition(build, async (edition) => {
        const library = await buildLibrary(build, edition);
        return library.ok ? linkProgram(build, root, edition, library.options) : library;
      });
    return {};
  },
  launch: (run) => launchExecutable(run, { RUST_MIN_STACK: String(run.memoryMb * 2 ** 20) }),
};
