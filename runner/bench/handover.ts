import { BUILT_IN_LANGUAGES } from '../src/languages/registry.ts';
import { baseType, parseType, type Signature, type ValueType } from '../src/model/signature.ts';
import * as swift from '../test/support/swift.ts';
import { type Figure, judge, median, ROOT, workspace } from './harness.ts';

const GRID = parseType('int[][]') as ValueType;
const SIGNATURE: Signature = {
  name: 'solution',
  parameters: ['board', 'skill'].map((name) => ({ name, type: GRID })),
  returns: baseType('int'),
};

/** The median CPU time of a starter file on one case, or NaN if it does not run. */
async function cpuOn(caseId: string, id: string, dir: string, file: string): Promise<number> {
  const problem = `${ROOT}problems/undestroyed-buildings`;
  const words = ['run', file, '--problem', problem, '--language', id, '--case', caseId];
  const times: number[] = [];
  while (times.length < 3) {
    const [{ verdict, cases }] = (await judge(dir, words, id === 'swift' ? swift.through : [])).results;
    times.push(verdict === 'WA' ? (cases[0].cpuMs as number) : Number.NaN);
  }
  return median(times);
}

/** The starter file does nothing, so its largest case costs only the driver's reading beyond its smallest. */
export async function handover(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const { id, name, extensions, starter } of BUILT_IN_LANGUAGES) {
    if (!starter) continue;
    const file = `solution${extensions[0]}`;
    const dir = workspace({ [file]: starter(SIGNATURE) });
    const start = await cpuOn('samples/four-skills', id, dir, file);
    const largest = await cpuOn('stress/large-rectangles', id, dir, file);
    const detail = Number.isNaN(largest) ? 'it does not run here: see "umpire doctor"' : undefined;
    figures.push({ name: `Largest arguments, ${name}`, value: largest - start, unit: ' ms', atMost: 500, detail });
  }
  return figures;
}
