import { basename, dirname, join } from 'node:path';
import { OUT } from '../../../languages/language.ts';
import { ISOLATED } from '../../../languages/python/build.ts';
import { decodeText } from '../../../storage/text.ts';
import type { Driver } from '../framework.ts';
import { arrange, modulesOf } from './arrange.ts';
import docstringsScript from './docstrings.py?raw';
import decoratorsScript from './gradescope/decorators.py?raw';
import filesScript from './gradescope/files.py?raw';
import runnerScript from './gradescope/json_test_runner.py?raw';
import importsScript from './imports.py?raw';
import mainScript from './main.py?raw';
import reportScript from './report.py?raw';
import doctestScript from './run_doctest.py?raw';
import pytestScript from './run_pytest.py?raw';
import unittestScript from './run_unittest.py?raw';

const HOME = `${OUT}/suite`;
const GRADESCOPE = 'gradescope_utils/autograder_utils';
const RUNNERS: Record<string, string> = { pytest: pytestScript, unittest: unittestScript, doctest: doctestScript };
const SCRIPTS = {
  'main.py': mainScript,
  'umpire_imports.py': importsScript,
  'umpire_report.py': reportScript,
  [`${GRADESCOPE}/decorators.py`]: decoratorsScript,
  [`${GRADESCOPE}/files.py`]: filesScript,
  [`${GRADESCOPE}/json_test_runner.py`]: runnerScript,
};

export function driverOf(framework: string): Driver {
  return {
    async locate(probe, language) {
      const toolchain = await language.locate(probe);
      const script = `import ${framework} as it; print(getattr(it, "__version__", ""))`;
      const printed = await probe.run([probe.program, '-E', '-c', `import sys; del sys.path[0]; ${script}`]);
      const version = printed.trim().split('\n').at(-1);
      return { ...toolchain, version: version ? `${version} on ${toolchain.version}` : toolchain.version };
    },
    arrange,
    async build(build, suite, language) {
      await language.build(build);
      for (const [name, script] of Object.entries(SCRIPTS)) build.write(`${HOME}/${name}`, script);
      build.write(`${HOME}/umpire_runner.py`, RUNNERS[framework]);
      if (framework === 'doctest') {
        const { executable } = build.toolchain.facts;
        build.write(suite.file, decodeText(build.read(suite.file)));
        await build.run([executable, ...ISOLATED, '-c', docstringsScript, suite.file, `${HOME}/docstrings.json`]);
        // The handout may be the reference itself.
        if (suite.file.endsWith('.py')) build.remove(suite.file);
      }
      const modules = modulesOf(suite);
      const tested = modules.find((name) => basename(name) === basename(suite.file)) ?? build.main;
      const own = build.sources.filter((name) => !suite.files.includes(name));
      build.write(`${HOME}/suite.json`, JSON.stringify({ ...suite, modules, tested, own }));
      return { flags: JSON.stringify(build.flags) };
    },
    launch({ toolchain: { facts }, dir, artifact }) {
      const options = ['-s', '-S', '-B', '-X', 'utf8', ...JSON.parse(artifact.flags)];
      return {
        argv: [facts.executable, ...options, join(dir, HOME, 'main.py'), facts.paths],
        env: {
          PATH: `${dirname(facts.executable)}:/usr/bin:/bin`,
          // A mark must not depend on which plugins a machine happens to have.
          PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
          ...{ OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1', MKL_NUM_THREADS: '1', MPLBACKEND: 'Agg' },
        },
      };
    },
  };
}
