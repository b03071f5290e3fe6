// Calls a JavaScript or TypeScript solution as a function. It runs beside the solution, so it imports only types.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { BaseType, Signature } from '../../model/signature.ts';

type Solution = (...values: unknown[]) => unknown;
type Exports = Record<string, unknown> | undefined;

const RESULT_FD = 3;
const BUILD = process.env.UMPIRE_BUILD ?? '';
const call: { program: string; declaration: string; signature: Signature } = JSON.parse(
  readFileSync(resolve(BUILD, '.umpire/call.json'), 'utf8'),
);

/** Longs are numbers, as on the sites that students know, unless one in the case is too large: then all are bigints. */
function readArguments(): unknown[] {
  const bytes = readFileSync(0);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  let exact = false;
  let tooLarge = false;
  const take = (size: number): number => {
    at += size;
    return at - size;
  };
  const readers: Record<BaseType, () => unknown> = {
    int: () => view.getInt32(take(4), true),
    double: () => view.getFloat64(take(8), true),
    bool: () => bytes[take(1)] === 1,
    long: () => {
      const value = view.getBigInt64(take(8), true);
      tooLarge ||= !Number.isSafeInteger(Number(value));
      return exact ? value : Number(value);
    },
    string: () => bytes.toString('utf8', take(view.getInt32(take(4), true)), at),
  };
  const read = (scalar: () => unknown, depth: number): unknown => {
    if (depth === 0) return scalar();
    const list = new Array(view.getInt32(take(4), true));
    for (let index = 0; index < list.length; index++) list[index] = depth === 1 ? scalar() : read(scalar, depth - 1);
    return list;
  };
  const readAll = (): unknown[] => call.signature.parameters.map(({ type }) => read(readers[type.scalar], type.depth));
  const values = readAll();
  if (!tooLarge) return values;
  at = 0;
  exact = true;
  return readAll();
}

function toJson(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value as unknown[], toJson).join(',')}]`;
  if (value === null || value === undefined) return 'null';
  // `String` pads the digits of a large whole number with zeros; a long needs its true value.
  if (call.signature.returns.scalar === 'long' && Number.isInteger(value)) return String(BigInt(value as number));
  return ['number', 'bigint', 'boolean'].includes(typeof value)
    ? String(value)
    : `<${Object(value).constructor?.name}>`;
}

async function findSolution(): Promise<Solution | undefined> {
  const path = resolve(BUILD, call.program);
  const exported: Exports = path.endsWith('.mjs')
    ? await import(require('node:url').pathToFileURL(path).href)
    : require(path);
  const { name } = call.signature;
  const inside = (globalThis as Record<string, unknown>).__umpireFunction;
  const candidates = [exported?.[name], inside, (exported?.default as Exports)?.[name], exported?.default, exported];
  return candidates.find((candidate) => typeof candidate === 'function') as Solution | undefined;
}

function finish(result: string): never {
  writeFileSync(RESULT_FD, result);
  process.exit(0);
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
  const values = readArguments();
  const solution = await findSolution();
  if (!solution) finish(`!There is no function called ${call.signature.name}. Expected:\n${call.declaration}`);
  try {
    finish(toJson(await solution(...values)));
  } catch (error) {
    if (solution.length === values.length) throw error;
    console.error(
      `The function takes ${solution.length} parameters and is given ${values.length}. Expected:\n${call.declaration}`,
    );
    throw error;
  }
}

void main();
