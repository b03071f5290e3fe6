/** The solutions of one problem in one family of languages, among which rarity is judged. */
import type { SimilarPair } from '../model/similarity.ts';
import { partnersOf } from './candidates.ts';
import { fingerprintsOf, STRUCTURE } from './fingerprints.ts';
import { odditiesOf, rareWords } from './oddities.ts';
import { indexOf, type RarityIndex, sharedBy } from './rarity.ts';
import type { Reading } from './reading.ts';
import { regionsOf } from './regions.ts';
import { scoreOf, VIEWS } from './score.ts';
import { expectedNames, withoutUnused } from './unused.ts';

/** Solutions go by their places in the list that the pool was made from. */
export class Pool {
  private readonly solutions: Reading[];
  private readonly indexes: RarityIndex[];
  private readonly rare: Map<string, number>;

  /** `authors` numbers each solution's author or team, in ascending order. */
  constructor(readings: Reading[], authors: number[], given: Reading[]) {
    const [own, givenUnits] = [readings, given].map((some) => some.map(({ units }) => units));
    const [expected, stated] = [expectedNames(own, givenUnits), expectedNames([], givenUnits)];
    this.solutions = readings.map((reading) => ({
      ...reading,
      tokens: withoutUnused(reading.tokens, reading.units, expected, stated),
    }));
    this.indexes = VIEWS.map((view) =>
      indexOf(
        this.solutions.map(({ tokens }) => fingerprintsOf(tokens, view)),
        authors,
        new Set(given.flatMap(({ tokens }) => [...fingerprintsOf(tokens, view)])),
      ),
    );
    this.rare = rareWords(
      readings.map(({ words }) => words),
      authors,
      given.map(({ words }) => words),
    );
  }

  partners(count: number, mayPair: (a: number, b: number) => boolean): number[][] {
    return partnersOf(this.indexes, count, mayPair);
  }

  score(a: number, b: number): number {
    return scoreOf(this.indexes, a, b);
  }

  evidence(a: number, b: number): Pick<SimilarPair, 'regions' | 'oddities'> {
    const index = this.indexes[VIEWS.indexOf(STRUCTURE)];
    const counted = new Set(sharedBy(index, a, b).map((print) => index.hashes[print]));
    const [ours, theirs] = [this.solutions[a], this.solutions[b]];
    return { regions: regionsOf(ours, theirs, counted), oddities: odditiesOf(ours.words, theirs.words, this.rare) };
  }
}
