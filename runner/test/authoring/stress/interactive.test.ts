import { expect, test } from 'vitest';
import { folder, umpire, under } from '../../support/umpire.ts';

test('where a checker follows the interactor, a fresh case has the reference’s answer too', async () => {
  const double = 'print(int(input()) * 2)';
  const dir = folder({
    ...under('problems/double', {
      'problem.yaml':
        'interactor: { program: talk.py, protocol: testlib }\nchecker: { program: check.py, protocol: testlib }',
      'talk.py':
        'import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nopen(sys.argv[2], "w").write(input())',
      'check.py': 'import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())',
      'cases.yaml': 'hidden: [{ generate: { n: 1..4 }, output: { from: reference } }]',
      'generate.ts': 'export default (random, { n }) => n + "\\n";',
      'solutions/reference.py': double,
    }),
    'double.py': double,
  });
  const { stdout } = await umpire(dir, ['stress', 'double.py', '--runs', '1', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ runs: 1, failure: null });
});
