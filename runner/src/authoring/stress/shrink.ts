import { rangesOf } from '../../cases/ranges.ts';
import { isFault } from '../../model/errors.ts';
import { hashOfData } from '../../storage/content.ts';
import { discardAll } from '../../storage/data.ts';
import { memo } from '../../storage/memo.ts';
import { type FailingCase, type StressRunner, sizeOf } from './runner.ts';
import { simplest } from './schedule.ts';
import { type Candidate, type Choices, PASSES, weightOf } from './simpler.ts';

/** A count, so that one seed gives one result. The clock is only a backstop for very large inputs. */
const MAX_TRIES = 1500;
const MAX_MS = 60_000;

interface ShrinkRunner extends Pick<StressRunner, 'generate'> {
  judge(...request: Parameters<StressRunner['judge']>): Promise<{ failure?: FailingCase }>;
}

interface Step {
  choices: Choices;
  failure: FailingCase;
  weight: number[];
}

function isLighter(a: number[], b: number[]): boolean {
  const at = a.findIndex((value, index) => value !== b[index]);
  return at >= 0 && a[at] < b[at];
}

function take(candidates: Iterable<Candidate>, skip: number, count: number): Candidate[] {
  const taken: Candidate[] = [];
  let seen = 0;
  for (const candidate of candidates) if (seen++ >= skip && taken.push(candidate) === count) break;
  return taken;
}

/** Replays the generator with ever simpler choices, for as long as the solution still fails in the same way. */
export async function shrink(
  stressRunner: ShrinkRunner,
  first: FailingCase,
  jobs: number,
  onSmaller: (failure: FailingCase) => void,
): Promise<FailingCase> {
  const centres = rangesOf(first.draft.recipe).map(simplest);
  const judged = new Map<string, Promise<FailingCase | undefined>>();
  const attempt = async (choices: Choices, best?: Step): Promise<Step | undefined> => {
    const draft = { ...first.draft, values: choices.offsets.map((offset, at) => centres[at] + offset) };
    const { given: made, trace = [] } = await stressRunner.generate(draft, {
      trace: best && choices.trace,
      record: true,
    });
    try {
      const replayed = { ...choices, trace };
      const weight = [sizeOf(made), ...weightOf(replayed)];
      if (!best) return { choices: replayed, failure: first, weight };
      if (!isLighter(weight, best.weight)) return undefined;
      const failure = await memo(judged, hashOfData(made), async () => (await stressRunner.judge(draft, made)).failure);
      return failure?.outcome.verdict === first.outcome.verdict ? { choices: replayed, failure, weight } : undefined;
    } finally {
      discardAll(made);
    }
  };
  // A simpler choice may be one that the generator, the validator or the reference refuses.
  const tolerant = (error: unknown): undefined => {
    if (!isFault(error)) throw error;
  };

  let best = (await attempt({
    offsets: first.draft.values.map((value, at) => value - centres[at]),
    trace: [],
  })) as Step;
  const deadline = performance.now() + MAX_MS;
  let tries = 0;
  for (let before: Step | undefined; before !== best; ) {
    before = best;
    for (const pass of PASSES) {
      for (let skip = 0; tries < MAX_TRIES && performance.now() < deadline; ) {
        // Several are tried at once, and the first that works is taken, as it would be one by one.
        const batch = take(pass(best.choices), skip, Math.min(jobs, MAX_TRIES - tries));
        if (batch.length === 0) break;
        const steps = await Promise.all(batch.map((candidate) => attempt(candidate(), best).catch(tolerant)));
        const at = steps.findIndex(Boolean);
        tries += at < 0 ? batch.length : at + 1;
        skip += at < 0 ? batch.length : at;
        if (at < 0) continue;
        best = steps[at] as Step;
        onSmaller(best.failure);
      }
    }
  }
  return best.failure;
}
