// Calls a JavaScript or TypeScript solution's function, or its class's methods. It runs beside the solution.
import type { BaseType, ValueType } from '../../model/signature.ts';
import { buildNodes, ListNode, type NodeClass, type NodeKind, nodesJson, TreeNode } from './nodes.ts';
import { siteQueues } from './queues.ts';

interface MethodSpec {
  /** Each spelling, the given one first. */
  names: string[];
  parameters: ValueType[];
  /** The position of the parameter that is the result, or -1. */
  changed: number;
  result: ValueType;
}

export interface CallSpec {
  program: string;
  declaration: string;
  isClass: boolean;
  methods: MethodSpec[];
  /** Whether it was written for priority queues that give `{ element, priority }`. */
  unwrapsElements: boolean;
  /** Whether it names lodash, which practice sites supply as `_`. */
  hasLodash: boolean;
  /** Whether it assigns something to the function's name, which is then its answer even if a library made it. */
  isAssigned: boolean;
}

type Names = Record<string, unknown>;
type Callable = ((...values: unknown[]) => unknown) & (new (...values: unknown[]) => Names);
type Call = { position: number; values: unknown[] };

// An `import` would read every property of the module, and so load its streams and promises.
const { readFileSync, writeFileSync }: typeof import('node:fs') = require('node:fs');
const RESULT_FD = 3;
const BUILD = process.env.UMPIRE_BUILD ?? '';
const spec: CallSpec = JSON.parse(readFileSync(`${BUILD}/.umpire/call.json`, 'utf8'));
const [entry] = spec.methods;
const globals = globalThis as Names;
/** What Node and lodash have under the function's name. A list of imports or exports may bring it in by accident. */
const borrowed = new Set<unknown>();

/** Longs are numbers, as on the sites that students know, unless one in the case is too large: then all are bigints. */
function readCalls(bytes: Buffer, classOf: (kind: NodeKind) => NodeClass): Call[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  let exact = false;
  let tooLarge = false;
  const take = (size: number): number => {
    at += size;
    return at - size;
  };
  const int = (): number => view.getInt32(take(4), true);
  const list = <Item>(item: () => Item): Item[] => {
    const items = new Array(int());
    for (let index = 0; index < items.length; index++) items[index] = item();
    return items;
  };
  const place = (): number | null => {
    const isNode = bytes[take(1)] === 1;
    const value = int();
    return isNode ? value : null;
  };
  const readers: Record<BaseType, () => unknown> = {
    int,
    double: () => view.getFloat64(take(8), true),
    bool: () => bytes[take(1)] === 1,
    char: () => String.fromCharCode(bytes[take(1)]),
    long: () => {
      const value = view.getBigInt64(take(8), true);
      tooLarge ||= !Number.isSafeInteger(Number(value));
      return exact ? value : Number(value);
    },
    string: () => bytes.toString('utf8', take(int()), at),
    ListNode: () => buildNodes('ListNode', classOf('ListNode'), list(int)),
    TreeNode: () => buildNodes('TreeNode', classOf('TreeNode'), list(place)),
    void: () => undefined,
  };
  const readerOf = (type: ValueType): (() => unknown) => {
    if (type.kind !== 'array') return readers[type.kind];
    const element = readerOf(type.element);
    return () => list(element);
  };
  const call = (position: number): Call => ({
    position,
    values: spec.methods[position].parameters.map((type) => readerOf(type)()),
  });
  const readAll = (): Call[] => (spec.isClass ? list(() => call(int())) : [call(0)]);
  const calls = readAll();
  if (!tooLarge) return calls;
  at = 0;
  exact = true;
  return readAll();
}

function toJson(value: unknown, type: ValueType): string {
  if (type.kind === 'ListNode' || type.kind === 'TreeNode')
    return nodesJson(type.kind, value, (item) => toJson(item, { kind: 'int', scalar: 'int', depth: 0 }));
  if (type.kind === 'void' || value === null || value === undefined) return 'null';
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return `[${Array.from(value as unknown[], (item) => toJson(item, type.kind === 'array' ? type.element : type))}]`;
  // `String` pads the digits of a large whole number with zeros; a long needs its true value.
  if (type.scalar === 'long' && Number.isInteger(value)) return String(BigInt(value as number));
  return ['number', 'bigint', 'boolean'].includes(typeof value)
    ? String(value)
    : `<${Object(value).constructor?.name}>`;
}

function finish(result: string): never {
  writeFileSync(RESULT_FD, result);
  process.exit(0);
}

function refuse(reason: string): never {
  finish(`!${reason}. Expected:\n${spec.declaration}`);
}

/** Loads the solution. Gives the objects that hold its names, and then what it exports as a whole. */
async function load(): Promise<{ scopes: unknown[]; whole: unknown[] }> {
  Object.assign(globals, { ListNode, TreeNode }, siteQueues(spec.unwrapsElements));
  if (spec.hasLodash) globals._ = require(`${BUILD}/node_modules/lodash.js`);
  const supplied = entry.names.map((name) => globals[name]);
  if (!spec.isAssigned)
    for (const value of [
      globals._,
      ...supplied,
      ...entry.names.map((name) => (globals._ as Names | undefined)?.[name]),
    ])
      borrowed.add(value);
  const path = `${BUILD}/${spec.program}`;
  const exported: Names | undefined = path.endsWith('.mjs')
    ? await import(require('node:url').pathToFileURL(path).href)
    : require(path);
  const own = Object.entries(globals.__umpireNames ?? {}).filter(([, value]) => !supplied.includes(value));
  const whole = [exported?.default, exported].filter((value) => !borrowed.has(value));
  return { scopes: [exported, Object.fromEntries(own), exported?.default], whole };
}

/** Every function of those names, but for those that any object or function inherits. */
function functionsIn(scopes: unknown[], names: string[]): Callable[] {
  const isInherited = (name: string, value: unknown): boolean =>
    [Object.prototype, Function.prototype].some((base) => Object.getOwnPropertyDescriptor(base, name)?.value === value);
  return names.flatMap((name) =>
    scopes
      .map((scope) => (scope as Names | undefined)?.[name])
      .filter(
        (value): value is Callable => typeof value === 'function' && !isInherited(name, value) && !borrowed.has(value),
      ),
  );
}

function isClass(value: unknown): boolean {
  return typeof value === 'function' && Object.getOwnPropertyDescriptor(value, 'prototype')?.writable === false;
}

/** The function and its `this`: a plain one, a method of a class, or the one thing that is exported. */
function findFunction(scopes: unknown[], whole: unknown[]): [Callable, unknown] {
  const exportedAlone = whole.filter((value): value is Callable => typeof value === 'function');
  const [name, ...spellings] = entry.names;
  const plain = (names: string[]): Callable | undefined => functionsIn(scopes, names).find((each) => !isClass(each));
  const given = plain([name]);
  if (given) return [given, undefined];
  for (const Owner of [...functionsIn(scopes, ['Solution']), ...exportedAlone]) {
    const isInstantiated = isClass(Owner) || functionsIn([Owner.prototype], entry.names).length > 0;
    const owner = functionsIn([Owner], entry.names).length === 0 && isInstantiated ? new Owner() : Owner;
    const [method] = functionsIn([owner], entry.names);
    if (method) return [method, owner];
  }
  const other = plain(spellings) ?? exportedAlone.find((each) => !isClass(each));
  return other ? [other, undefined] : refuse(`There is no function called ${name}`);
}

function resultOf({ changed, result }: MethodSpec, values: unknown[], returned: unknown): string {
  return toJson(changed < 0 ? returned : values[changed], result);
}

async function callFunction([solution, owner]: [Callable, unknown], [{ values }]: Call[]): Promise<string> {
  try {
    return resultOf(entry, values, await solution.apply(owner, values));
  } catch (error) {
    if (solution.length !== values.length)
      console.error(
        `The function takes ${solution.length} parameters and is given ${values.length}. Expected:\n${spec.declaration}`,
      );
    throw error;
  }
}

async function callClass(Class: unknown, calls: Call[]): Promise<string> {
  if (typeof Class !== 'function') refuse(`There is no class called ${entry.names[0]}`);
  const results: string[] = [];
  let instance: Names = {};
  let names: string[] = [];
  const nameOf = ({ names }: MethodSpec): string =>
    names.find((name) => functionsIn([Class.prototype, instance], [name]).length > 0) ??
    refuse(`The class has no method called ${names[0]}`);
  for (const { position, values } of calls) {
    if (position === 0) {
      // An arrow function can only make the object and return it.
      instance = Class.prototype ? new (Class as Callable)(...values) : Class(...values);
      names = spec.methods.slice(1).map(nameOf);
      results.push('null');
    } else {
      const returned = (instance[names[position - 1]] as Callable)(...values);
      results.push(resultOf(spec.methods[position], values, returned instanceof Promise ? await returned : returned));
    }
  }
  return `[${results}]`;
}

async function main(): Promise<void> {
  // Otherwise what was printed last is lost on exit. Only a program that prints pays for opening the streams.
  for (const name of ['stdout', 'stderr'] as const) {
    const open = Object.getOwnPropertyDescriptor(process, name)?.get as () => {
      _handle?: { setBlocking(on: boolean): void };
    };
    Object.defineProperty(process, name, {
      get: () => {
        const stream = open();
        stream._handle?.setBlocking(true);
        return stream;
      },
    });
  }
  const bytes = readFileSync(0);
  const { scopes, whole } = await load();
  // The arguments wait until now, because their nodes may be of the solution's classes.
  const owners = functionsIn(scopes, ['Solution', ...entry.names]);
  const [List, Tree] = [ListNode, TreeNode].map(
    (supplied): NodeClass =>
      functionsIn([...scopes, ...owners], [supplied.name]).find((each: unknown) => each !== supplied) ?? supplied,
  );
  const calls = readCalls(bytes, (kind) => (kind === 'ListNode' ? List : Tree));
  const Class = [...functionsIn(scopes, entry.names), ...whole].find((value) => typeof value === 'function');
  finish(await (spec.isClass ? callClass(Class, calls) : callFunction(findFunction(scopes, whole), calls)));
}

void main();
