import { writeFileSync } from 'node:fs';
import { kindOf } from '../kinds/kinds.ts';
import { type Given, mapLeaves } from '../model/case.ts';
import { ValueError } from '../model/values.ts';
import { makeRandom, seededSource, type Trace } from '../modules/random.ts';
import { withStructures } from '../modules/structures.ts';
import type { Tasks } from '../modules/tasks.ts';
import { recording, replaying } from '../modules/trace.ts';
import type { Data } from '../storage/data.ts';
import { type Entry, Misuse } from './load.ts';

const SENT_BYTES = 65536;

function handOver(bytes: Buffer, path: string): Data {
  if (bytes.length <= SENT_BYTES) return bytes;
  writeFileSync(path, bytes);
  return { path, length: bytes.length };
}

function givenFor(made: unknown, { rules, scratch }: Tasks['generate']['request']): Given<Data> {
  let count = 0;
  try {
    return mapLeaves(kindOf(rules).parseGenerated(made, rules), Buffer.isBuffer, (bytes: Buffer) =>
      handOver(bytes, `${scratch}.${count++}`),
    );
  } catch (error) {
    throw error instanceof ValueError ? new Misuse(error.describe()) : error;
  }
}

export async function generate(
  load: () => Entry,
  request: Tasks['generate']['request'],
): Promise<Tasks['generate']['reply']> {
  const { draws, record, parameters } = request;
  const source = typeof draws === 'number' ? seededSource(draws) : replaying(draws);
  const trace: Trace | undefined = record ? [] : undefined;
  const made = await load()(withStructures(makeRandom(trace ? recording(source, trace) : source)), parameters);
  return { given: givenFor(made, request), trace };
}
