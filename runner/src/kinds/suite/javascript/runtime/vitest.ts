/** The driver of a Vitest suite. It is bundled by itself, and runs beside the solution. */
import {
  ASYMMETRIC_MATCHERS_OBJECT,
  addCustomEqualityTesters,
  ChaiStyleAssertions,
  chai,
  customMatchers,
  type ExpectStatic,
  GLOBAL_EXPECT,
  getState,
  JestAsymmetricMatchers,
  JestChaiExpect,
  JestExtend,
  setState,
} from '@vitest/expect';
import * as runner from '@vitest/runner';
import * as spy from '@vitest/spy';
import { runSuite } from './run.ts';
import { TIMERS } from './timers.ts';

/** What Vitest's plugins add to Chai's assertions. */
interface Assertion {
  withTest(test: unknown): Assertion;
  withContext(context: object): Assertion;
}

for (const plugin of [JestExtend, JestChaiExpect, ChaiStyleAssertions, JestAsymmetricMatchers]) chai.use(plugin);

let made = 0;
let promised: number | 'some' | undefined;

function assertion(value: unknown, message?: string): Assertion {
  made++;
  return (chai.expect(value, message) as unknown as Assertion).withTest(runner.getCurrentTest());
}

const expect = assertion as unknown as ExpectStatic;
Object.assign(expect, chai.expect, Reflect.get(globalThis, ASYMMETRIC_MATCHERS_OBJECT), {
  getState: () => getState(expect),
  setState: (state: object) => setState(state, expect),
  extend: (matchers: object) => Reflect.get(chai.expect, 'extend').call(chai.expect, expect, matchers),
  addEqualityTesters: addCustomEqualityTesters,
  soft: (value: unknown, message?: string) => assertion(value, message).withContext({ soft: true }),
  unreachable: (message = 'This should not be reached.') => chai.assert.fail(message),
  assertions(count: number) {
    promised = count;
  },
  hasAssertions() {
    promised = 'some';
  },
});
Reflect.set(globalThis, GLOBAL_EXPECT, expect);
setState({ assertionCalls: 0 }, expect);
expect.extend(customMatchers);

const { describe, suite, test, it, beforeAll, beforeEach, afterAll, afterEach, onTestFailed, onTestFinished } = runner;
const { fn, spyOn, isMockFunction, clearAllMocks, resetAllMocks, restoreAllMocks } = spy;
const mocks = { fn, spyOn, isMockFunction, clearAllMocks, resetAllMocks, restoreAllMocks };
const vi = { ...mocks, ...TIMERS, mocked: (value: unknown) => value };
const hooks = { beforeAll, beforeEach, afterAll, afterEach, onTestFailed, onTestFinished };

void runSuite({
  name: 'vitest',
  hooks: 'stack',
  api: { describe, suite, test, it, ...hooks, expect, assert: chai.assert, chai, vi, vitest: vi },
  beforeTest() {
    made = 0;
    promised = undefined;
  },
  afterTest() {
    if (promised === 'some' ? made === 0 : promised !== undefined && made !== promised)
      chai.assert.fail(`expected ${promised} assertions, but ${made} were made`);
  },
});
