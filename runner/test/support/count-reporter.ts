import { appendFileSync } from 'node:fs';

/** Names each skipped test, and adds the counts to the file that UMPIRE_TEST_COUNTS names. */
export default class CountReporter {
  onTestRunEnd(modules, errors) {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const withState = (state) => tests.filter((test) => test.result().state === state);
    for (const test of withState('skipped'))
      console.log(`skipped: ${test.fullName} (${test.result().note ?? 'not run'})`);
    const broken = errors.length + modules.filter((module) => module.errors().length > 0).length;
    const counts = [withState('passed').length, withState('failed').length + broken, withState('skipped').length];
    if (process.env.UMPIRE_TEST_COUNTS) appendFileSync(process.env.UMPIRE_TEST_COUNTS, `${counts.join(' ')}\n`);
  }
}
