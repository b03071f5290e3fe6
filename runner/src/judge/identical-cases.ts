/** Subtasks often repeat a case, which is then run once for all of them. */
import type { PreparedCase } from '../model/prepared.ts';
import type { Outcome } from '../model/report.ts';

/** The runs of one program in one judging. */
export class IdenticalCases {
  private readonly runs = new Map<string, { item: PreparedCase; outcome: Promise<Outcome> }>();

  /** `key` leaves out what the checker's score is out of, which matters only if the checker gave one. */
  async outcomeOf(key: string, item: PreparedCase, run: () => Promise<Outcome>): Promise<Outcome> {
    const earlier = this.runs.get(key);
    if (!earlier) {
      const outcome = run();
      this.runs.set(key, { item, outcome });
      return outcome;
    }
    const outcome = await earlier.outcome;
    const [theirs, own] = [earlier.item, item].map(({ checking }) => checking?.fullScore);
    const isUnscaled = outcome.rawScore === undefined && outcome.verdict !== 'JE' && own !== 'unbounded';
    return theirs === own || isUnscaled ? outcome : run();
  }
}
