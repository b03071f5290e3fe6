/** The driver of a Jest suite, with Jest's own matchers and mocks. It is bundled by itself, and runs beside the solution. */
import * as runner from '@vitest/runner';
import { expect } from 'expect';
import { ModuleMocker } from 'jest-mock';
import { runSuite } from './run.ts';
import { TIMERS } from './timers.ts';

type Body = (...values: unknown[]) => unknown;
type Declare = (name: string, body?: Body, timeout?: number) => void;

/** In Jest, a parameter beyond the row's values is a callback that ends the test, and what a hook returns is not called. */
function jestStyle(body: Body, values: unknown[] = []): () => Promise<void> {
  return async () => {
    if (body.length <= values.length) await body(...values);
    else
      await new Promise<void>((resolve, reject) => {
        const returned = body(...values, (error: unknown) => (error ? reject(error) : resolve()));
        Promise.resolve(returned).catch(reject);
      });
  };
}

const [startTimer, stopTimer] = [setTimeout, clearTimeout];

/** Jest's timeout is a timer, which cannot fire in a test that never waits. Vitest's would fail such a test afterwards. */
async function within(timeout: number | undefined, run: () => Promise<void>): Promise<void> {
  if (!timeout) return run();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = startTimer(() => reject(new Error(`It exceeded its timeout of ${timeout} ms.`)), timeout).unref();
  });
  return Promise.race([run(), late]).finally(() => stopTimer(timer));
}

function declarer(original: typeof runner.test.skip): Declare & { each: unknown } {
  const each =
    (...table: [unknown[]]): Declare =>
    (name, body, timeout) =>
      original.each(...table)(name, (...values: unknown[]) => body && within(timeout, jestStyle(body, values)));
  const declare: Declare = (name, body, timeout) => original(name, body && (() => within(timeout, jestStyle(body))));
  return Object.assign(declare, { each });
}

function hook(original: (body: () => Promise<void>) => void): unknown {
  return (body: Body, timeout?: number) => original(() => within(timeout, jestStyle(body)));
}

const { describe } = runner;
const test = Object.assign(declarer(runner.test), {
  skip: declarer(runner.test.skip),
  only: declarer(runner.test.only),
  failing: declarer(runner.test.fails),
  concurrent: declarer(runner.test),
  todo: (name: string) => runner.test.todo(name),
});

const mocker = new ModuleMocker(globalThis);
const MOCKING = [
  'fn',
  'spyOn',
  'replaceProperty',
  'isMockFunction',
  'mocked',
  'clearAllMocks',
  'resetAllMocks',
  'restoreAllMocks',
] as const;
const jest = {
  ...Object.fromEntries(MOCKING.map((name) => [name, mocker[name].bind(mocker)])),
  ...TIMERS,
  // The problem's limits hold instead.
  setTimeout: () => jest,
};

void runSuite({
  name: '@jest/globals',
  hooks: 'list',
  api: {
    ...{ describe, xdescribe: describe.skip, fdescribe: describe.only },
    ...{ test, it: test, xtest: test.skip, xit: test.skip, fit: test.only },
    beforeAll: hook(runner.beforeAll),
    beforeEach: hook(runner.beforeEach),
    afterAll: hook(runner.afterAll),
    afterEach: hook(runner.afterEach),
    expect,
    jest,
  },
  beforeTest: () => void expect.extractExpectedAssertionsErrors(),
  afterTest() {
    const [broken] = expect.extractExpectedAssertionsErrors();
    if (broken) throw broken.error;
  },
});
