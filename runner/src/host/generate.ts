import { writeFileSync } from 'node:fs';
import { argumentsToJson, checkArguments, ValueError } from '../model/values.ts';
import { encodeArguments } from '../model/wire.ts';
import { makeRandom, seededSource, type Trace } from '../modules/random.ts';
import type { Input, Tasks } from '../modules/tasks.ts';
import { recording, replaying } from '../modules/trace.ts';
import type { Data } from '../storage/data.ts';
import { type Entry, Misuse } from './load.ts';

const SENT_BYTES = 65536;

function handOver(bytes: Buffer, path: string): Data {
  if (bytes.length <= SENT_BYTES) return bytes;
  writeFileSync(path, bytes);
  return { path, length: bytes.length };
}

function toInput(made: unknown, { signature, scratch }: Tasks['generate']['request']): Input {
  if (!signature) {
    if (typeof made !== 'string')
      throw new Misuse(`must return the input as text, but returned ${made === null ? 'null' : typeof made}`);
    return { input: handOver(Buffer.from(made === '' || made.endsWith('\n') ? made : `${made}\n`), scratch) };
  }
  try {
    const values = checkArguments(made, signature);
    return {
      input: handOver(Buffer.from(`${argumentsToJson(values, signature)}\n`), scratch),
      wire: handOver(encodeArguments(values, signature), `${scratch}.wire`),
    };
  } catch (error) {
    throw error instanceof ValueError
      ? new Misuse(`returned arguments that do not fit the function: ${error.describe()}`)
      : error;
  }
}

export async function generate(
  load: () => Entry,
  request: Tasks['generate']['request'],
): Promise<Tasks['generate']['reply']> {
  const { draws, record, parameters } = request;
  const source = typeof draws === 'number' ? seededSource(draws) : replaying(draws);
  const trace: Trace | undefined = record ? [] : undefined;
  const made = await load()(makeRandom(trace ? recording(source, trace) : source), parameters);
  return { ...toInput(made, request), trace };
}
