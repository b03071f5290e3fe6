import { expect, test } from 'vitest';
import { folder, report, write } from '../../support/umpire.ts';

test('an answer is made again when the arguments of its group’s interactor change', async () => {
  const dir = folder({
    'a.py': '',
    'problems/a/solutions/reference.py': '',
    'problems/a/talk.py': 'import sys\nopen(sys.argv[2], "w").write(sys.argv[4])\n',
    'problems/a/check.py': 'import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n',
    'problems/a/cases.yaml': 'all:\n  - { input: 1, output: { from: reference } }\n',
  });
  for (const word of ['first', 'second']) {
    write(dir, {
      'problems/a/problem.yaml': `interactor: { program: talk.py, protocol: testlib }
checker: { program: check.py, protocol: testlib }
groups: { all: { arguments: [${word}] } }
`,
    });
    expect((await report(dir, ['run', 'a.py'])).results[0].verdict).toBe('AC');
  }
});
