// Loads a JavaScript or TypeScript solution, and runs a case's code with its names in scope.
import { AsyncLocalStorage } from 'node:async_hooks';
import { resolve } from 'node:path';

type Names = Record<string, unknown>;
type Callable = (...values: unknown[]) => unknown;

const fs: typeof import('node:fs') = require('node:fs');
const RESULT_FD = 3;
const CASE = '<case>';
const BUILD = process.env.UMPIRE_BUILD ?? '';
const { program }: { program: string } = JSON.parse(fs.readFileSync(resolve(BUILD, '.umpire/code.json'), 'utf8'));
const code = process.argv.pop();
const { writeSync } = fs;
const exit = process.exit.bind(process);

/** Set in the solution's top level and in all that it starts. There, input is empty and output goes to standard error. */
const topLevel = new AsyncLocalStorage<true>();
const loadErrors: unknown[] = [];
/** The entry's first. */
const scopes: Names[] = [];
const unloaded: [names: string[], load: () => unknown][] = [];
let evaluate: (name: string) => unknown = () => undefined;
let exported: Names | undefined;

function atTopLevel(owner: object, name: string, instead: (original: Callable, ...values: unknown[]) => unknown): void {
  const original = (owner as Names)[name] as Callable;
  function replacement(this: unknown, ...values: unknown[]): unknown {
    return topLevel.getStore() ? instead(original.bind(this), ...values) : original.apply(this, values);
  }
  (owner as Names)[name] = Object.defineProperties(replacement, Object.getOwnPropertyDescriptors(original));
}

function isolateTopLevel(): void {
  const getterOf = (name: string): (() => NodeJS.WriteStream) =>
    Object.getOwnPropertyDescriptor(process, name)?.get as () => NodeJS.WriteStream;
  const stdin = getterOf('stdin');
  Object.defineProperty(process, 'stdin', {
    get: () => (topLevel.getStore() ? new (require('node:stream').PassThrough)() : stdin()),
  });
  for (const stream of [process.stdout, process.stderr])
    (stream as unknown as { _handle?: { setBlocking(on: boolean): void } })._handle?.setBlocking(true);
  atTopLevel(process.stdout, 'write', (_, text) => process.stderr.write(text as string));
  atTopLevel(fs, 'writeSync', (write, fd, ...rest) => write(fd === 1 ? 2 : fd, ...rest));
  atTopLevel(fs, 'readSync', (read, fd, ...rest) => (fd === 0 ? 0 : read(fd, ...rest)));
  atTopLevel(fs, 'readFileSync', (read, file, ...rest) =>
    read(file === 0 || file === '/dev/stdin' ? '/dev/null' : file, ...rest),
  );
  for (const timer of ['setTimeout', 'setInterval'])
    atTopLevel(globalThis, timer, (start, ...values) => (start(...values) as NodeJS.Timeout).unref());
  const refuse = (what: string) => (): never => {
    throw new Error(`${what} does nothing while the solution is loaded`);
  };
  atTopLevel(process, 'exit', refuse('process.exit'));
  if (program.endsWith('.mjs')) {
    atTopLevel(require('node:readline/promises').Interface.prototype, 'question', refuse('question'));
    require('node:module').syncBuiltinESMExports();
  }
}

function lookUp(name: string): { value: unknown } | undefined {
  const inside = (read: () => unknown): { value: unknown }[] => {
    try {
      const value = read();
      // A name that only a function of the solution declares leads to the global of that name, if to anything.
      return value === undefined || value === (globalThis as Names)[name] ? [] : [{ value }];
    } catch {
      return [];
    }
  };
  const owned = (names: unknown): { value: unknown }[] =>
    Object.hasOwn(Object(names), name) ? inside(() => (names as Names)[name]) : [];
  const [found] = [
    ...owned(scopes[0]),
    ...owned(exported),
    ...scopes.flatMap(owned),
    ...owned(exported?.default),
    ...[exported, exported?.default].flatMap((value) =>
      typeof value === 'function' && value.name === name ? [{ value }] : [],
    ),
    ...(/^(require|module|exports|arguments)$/.test(name) ? [] : inside(() => evaluate(name))),
  ];
  const at = found ? -1 : unloaded.findIndex(([names]) => names.includes(name));
  if (at < 0) return found;
  try {
    topLevel.run(true, unloaded.splice(at, 1)[0][1]);
  } catch (error) {
    loadErrors.push(error);
  }
  return lookUp(name);
}

const scope = new Proxy({} as Names, {
  has: (_, name) => typeof name === 'string' && lookUp(name) !== undefined,
  get: (_, name) => (typeof name === 'string' ? lookUp(name)?.value : undefined),
});

/** Any file that the case imports is the solution, whatever its author called it. */
function requireForCase(path: string): unknown {
  if (!path.startsWith('.')) return require(path);
  const whole = exported?.default ?? exported;
  const names: Names = typeof whole === 'function' ? whole.bind(undefined) : {};
  for (const name of new Set(code?.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu)))
    if (!(name in names) && lookUp(name))
      Object.defineProperty(names, name, { enumerable: true, get: () => scope[name] });
  return typeof whole === 'function' ? Object.setPrototypeOf(names, whole) : names;
}

/** Prints an error with the solution's frames alone. */
function show(error: unknown): void {
  const isForeign = (line: string): boolean => /^\s+at .*(<case>|driver\.cjs|node:|<anonymous>\)?$)/.test(line);
  const lines = String((error as Error)?.stack ?? error).split('\n');
  writeSync(2, `${lines.filter((line) => !isForeign(line)).join('\n')}\n`);
}

/** Whether the case's own line found a name missing. No `raises` may count that. */
function isMisuse(error: unknown): error is Error {
  const isMissing =
    error instanceof ReferenceError ||
    (error instanceof TypeError && /is not a (function|constructor)|without 'new'/.test(error.message));
  return isMissing && /^\s+at .*/m.exec(error.stack ?? '')?.[0].includes(CASE) === true;
}

function fail(error: unknown): never {
  const classes: string[] = [];
  for (let kind = Object.getPrototypeOf(Object(error)); kind; kind = Object.getPrototypeOf(kind))
    classes.push(kind.constructor?.name);
  if (isMisuse(error)) {
    const message = error.message.replace(/\(0 ?, import_\w+\.(\w+)\)/, '$1');
    writeSync(RESULT_FD, `missing\n\nthe case’s code does not fit this solution: ${message}`);
    // One of these may be why the name is missing.
    loadErrors.slice(0, 3).forEach(show);
  } else {
    writeSync(RESULT_FD, `raised\n${classes.join('\t')}\n${(error as Error)?.message ?? String(error)}`);
    show(error);
  }
  return exit(0);
}

async function load(): Promise<void> {
  const path = resolve(BUILD, program);
  if (!path.endsWith('.mjs')) {
    exported = require(path);
    return;
  }
  // It may be waiting for input that never comes.
  const idle = new Promise<undefined>((done) => process.once('beforeExit', () => done(undefined)));
  exported = await Promise.race([import(require('node:url').pathToFileURL(path).href), idle]);
}

async function main(): Promise<void> {
  (globalThis as Names).__umpire = {
    failed: (error: unknown) => loadErrors.push(error),
    reach: (read: typeof evaluate) => (evaluate = read),
    declare(isEntry: boolean, names: Names, others: typeof unloaded) {
      scopes.splice(isEntry ? 0 : scopes.length, 0, names);
      unloaded.push(...others);
    },
  };
  isolateTopLevel();
  for (const event of ['uncaughtException', 'unhandledRejection'])
    process.on(event, (error) => (topLevel.getStore() ? loadErrors.push(error) : fail(error)));
  await topLevel.run(true, load);
  process.exitCode = 0;
  const module = { exports: {} as { default(): Promise<void> } };
  // The inner function keeps the solution's names from hiding these two.
  const text = `(function(scope){with(scope)return function(require,module){${code}\n}})`;
  require('node:vm').runInThisContext(text, { filename: CASE })(scope)(requireForCase, module);
  await module.exports.default();
  // Its timers and promises may still print.
  process.once('beforeExit', () => {
    writeSync(RESULT_FD, 'done\n');
    exit(0);
  });
  setImmediate(() => {});
}

main().catch(fail);
