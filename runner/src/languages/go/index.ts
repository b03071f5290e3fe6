import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { GO_ALLOWANCE } from '../allowances.ts';
import type { Language, Probe, Toolchain } from '../language.ts';
import { launchExecutable } from '../steps.ts';
import { buildProgram } from './build.ts';
import { GO_CONVENTIONS } from './conventions.ts';
import { starter } from './starter.ts';

/** The share of the memory limit at which the collector stops letting the heap double. */
const HEAP_SHARE = 0.85;

/** Where Go's own installer and Debian put it. */
function otherVersions(): string[] {
  const debian = existsSync('/usr/lib') ? readdirSync('/usr/lib').filter((name) => name.startsWith('go-1.')) : [];
  return ['/usr/local/go/bin/go', ...debian.map((name) => `/usr/lib/${name}/bin/go`)];
}

async function locate(probe: Probe): Promise<Toolchain> {
  // Otherwise a go.mod in the current folder could make it download another version. A GOROOT fits only one of them.
  const asked = ['env', '-u', 'GOROOT', 'GOTOOLCHAIN=local', probe.program, 'env', 'GOROOT', 'GOTOOLDIR', 'GOVERSION'];
  const [root, tools, version] = (await probe.run(asked)).trim().split('\n').slice(-3);
  const go = probe.realPath(join(root, 'bin/go'));
  const [compile, link] = ['compile', 'link'].map((tool) => probe.realPath(join(tools, tool)));
  return {
    version,
    facts: { root, go, compile, link },
    runPaths: [],
    // Distributions make some of these links to elsewhere.
    buildPaths: [root, go, tools, join(root, 'src'), join(root, 'pkg/include')],
    watch: [go, compile, link],
  };
}

export const go: Language = {
  id: 'go',
  name: 'Go',
  extensions: ['.go'],
  conventions: GO_CONVENTIONS,
  programs: ['go'],
  otherVersions,
  install: 'get it from https://go.dev/dl or as go from conda-forge; or, for an older one, apt install golang-go',
  flags: [],
  allowance: GO_ALLOWANCE,
  buildCost: 0.2,
  outOfMemory: /^fatal error: (runtime: )?(out of memory|cannot allocate memory|stack overflow)/m,
  selfTest:
    'package main\n\nimport "fmt"\n\nfunc main() {\n\tvar a, b int\n\tfmt.Scan(&a, &b)\n\tfmt.Println(a + b)\n}\n',
  locate,
  build: buildProgram,
  starter,
  launch: (run) => launchExecutable(run, { GOMAXPROCS: '1', GOMEMLIMIT: `${Math.ceil(run.memoryMb * HEAP_SHARE)}MiB` }),
};
