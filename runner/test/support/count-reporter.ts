import { appendFileSync } from 'node:fs';

/** A line for each test, or for a suite with its count. */
function printSkipped(tests) {
  const names = tests.map((test) => {
    const { note } = test.result();
    return `${test.parent.fullName ?? test.name}${note ? ` (${note})` : ''}`;
  });
  for (const name of new Set(names)) {
    const count = names.filter((other) => other === name).length;
    console.log(`skipped: ${name}${count > 1 ? `: ${count} tests` : ''}`);
  }
  if (tests.length > 0)
    console.log('On Debian, "npm run toolchains -- --with-test-tools" installs the programs that tests need.');
}

/** Names what was skipped, and adds the counts to the file that UMPIRE_TEST_COUNTS names. */
export default class CountReporter {
  onTestRunEnd(modules, errors) {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const withState = (state) => tests.filter((test) => test.result().state === state);
    printSkipped(withState('skipped'));
    const broken = errors.length + modules.filter((module) => module.errors().length > 0).length;
    const counts = [withState('passed').length, withState('failed').length + broken, withState('skipped').length];
    if (process.env.UMPIRE_TEST_COUNTS) appendFileSync(process.env.UMPIRE_TEST_COUNTS, `${counts.join(' ')}\n`);
  }
}
