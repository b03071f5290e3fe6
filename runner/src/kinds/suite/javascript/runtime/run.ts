/** Runs a suite with Vitest's runner. What differs between Jest and Vitest is given to it. */
import { stripVTControlCharacters } from 'node:util';
import { type Suite, startTests, type Task, type Test, type VitestRunner } from '@vitest/runner';
import type { TestEnd } from '../../framework.ts';
import { loadSuite } from './modules.ts';
import { cpuMs, cut, idOf, send, takePrinted, traceOf } from './reporter.ts';

/** An exception as the runner keeps it. */
export interface Thrown {
  name?: string;
  message?: string;
  stack?: string;
  diff?: string;
  matcherResult?: unknown;
}

export interface Library {
  /** The package that a suite may import. */
  name: string;
  /** Its exports, which a suite need not import. */
  api: Record<string, unknown>;
  /** Whether the `afterEach` hooks of one block run in their order, or backwards. */
  hooks: 'list' | 'stack';
  beforeTest(): void;
  /** Throws if the test did not make the assertions that it promised. */
  afterTest(): void;
}

const CONFIG: VitestRunner['config'] = {
  root: '/',
  name: undefined,
  setupFiles: [],
  passWithNoTests: true,
  testNamePattern: undefined,
  allowOnly: true,
  sequence: { seed: 0, hooks: 'stack', setupFiles: 'list' },
  chaiConfig: undefined,
  maxConcurrency: 1,
  // The problem's limits hold instead.
  testTimeout: 0,
  hookTimeout: 0,
  retry: 0,
  includeTaskLocation: false,
  tags: [],
  tagsFilter: undefined,
  strictTags: false,
};

const DECLARER = /^[xf]?(describe|suite|test|it)$|^(before|after)/;
/** It takes any call, as in `test.only.each(rows)(name, body)`, and does nothing. */
const ignored: object = new Proxy(() => {}, { get: () => ignored, apply: () => ignored });

const nextTurn = setImmediate;
const ids = new Map<Task, string>();
const ended = new Set<Task>();
let running: Test | undefined;

function number(suite: Suite, prefix: string): void {
  for (const [at, task] of suite.tasks.entries()) {
    const place = `${prefix}${at + 1}`;
    const id = idOf(place, nameOf(task));
    if (task.type === 'suite') number(task, `${place}.`);
    else if (id) ids.set(task, id);
    else task.mode = 'skip';
  }
  if (suite.tasks.every(({ mode }) => mode !== 'run')) suite.mode = 'skip';
}

/** A name that is made from parameters goes in brackets, where the name of a hidden test is cut off. */
function nameOf({ name, each, suite }: Task): string {
  if (each) return suite ? `${nameOf(suite)} [${name}]` : `[${name}]`;
  return suite ? `${nameOf(suite)} > ${name}` : name;
}

function describe(error: Thrown): Pick<TestEnd, 'status' | 'trace'> & { message: string } {
  const isAssertion =
    /Assertion/.test(error.name ?? '') ||
    'matcherResult' in error ||
    /^expect[.(]/.test(stripVTControlCharacters(String(error.message)));
  const text = isAssertion
    ? [error.message, error.diff].filter(Boolean).join('\n\n')
    : [error.name, error.message].filter(Boolean).join(': ');
  const message = cut(stripVTControlCharacters(text));
  return { status: isAssertion ? 'failed' : 'error', message, trace: traceOf(error.stack) };
}

function end(task: Task, error?: Thrown): void {
  if (task.type === 'suite') for (const child of task.tasks) end(child, error);
  const id = ids.get(task);
  if (id === undefined || ended.has(task)) return;
  ended.add(task);
  // A test that is expected to fail would give points to a solution that does nothing.
  const isSkipped = (task.mode !== 'run' && task.mode !== 'queued') || (task.type === 'test' && task.fails);
  const status = task.result?.state === 'pass' && !isSkipped ? 'passed' : 'skipped';
  const result = error ? describe(error) : ({ status } as const);
  send({ event: 'end', id, name: nameOf(task), ...result, printed: takePrinted(), cpuMs: cpuMs() });
}

/** The process is past trusting, so another one runs the tests that are left. */
function abandon(error: unknown): void {
  const thrown = error instanceof Error ? error : { message: String(error) };
  if (running) end(running, thrown);
  else if (ended.size === 0)
    send({ event: 'load-error', message: describe(thrown).message, trace: describe(thrown).trace });
  process.exit(1);
}

export async function runSuite({ name, api, hooks, beforeTest, afterTest }: Library): Promise<void> {
  // A solution may end with tests of its own. They would take the places by which the suite's are known.
  for (const [key, value] of Object.entries(api)) Reflect.set(globalThis, key, DECLARER.test(key) ? ignored : value);
  process.on('uncaughtException', abandon);
  process.on('beforeExit', () => abandon('It waits for a promise or a callback that never comes.'));
  await startTests(['/suite'], {
    config: { ...CONFIG, sequence: { ...CONFIG.sequence, hooks } },
    importFile: () => loadSuite(name, api),
    extendTaskContext: (context) => Object.assign(context, { expect: api.expect }),
    onCollected([file]) {
      const error = file.result?.errors?.[0];
      if (!error) return number(file, '');
      const { message, trace } = describe(error);
      send({ event: 'load-error', message, trace });
    },
    onBeforeRunTask(test) {
      const id = ids.get(test);
      if (id === undefined || test.mode !== 'run') return id === undefined ? undefined : end(test);
      running = test;
      takePrinted();
      send({ event: 'start', id, cpuMs: cpuMs() });
    },
    onBeforeTryTask: beforeTest,
    async onAfterTryTask() {
      // Node tells of a rejection that nobody handles only between turns, and it must fall on the test that caused it.
      await new Promise((resolve) => nextTurn(resolve));
      afterTest();
    },
    onAfterRunTask(test) {
      running = undefined;
      end(test, test.result?.state === 'fail' ? (test.result.errors?.[0] ?? { message: 'It failed.' }) : undefined);
    },
    // Those that are left were skipped, or their `beforeAll` failed.
    onAfterRunSuite: (suite) => end(suite, suite.result?.errors?.[0]),
    onAfterRunFiles: ([file]) => end(file),
  });
  send({ event: 'done' });
}
