/** The solutions of one problem in one family of languages, among which rarity is judged. */
import type { SimilarPair } from '../model/similarity.ts';
import { partnersOf } from './candidates.ts';
import { fingerprintsOf, STRUCTURE, VOCABULARY } from './fingerprints.ts';
import { odditiesOf, rareWords } from './oddities.ts';
import { eachShared, indexOf, type RarityIndex } from './rarity.ts';
import type { Reading } from './reading.ts';
import { regionsOf } from './regions.ts';
import { expectedNames, withoutUnused } from './unused.ts';

const VIEWS = [STRUCTURE, VOCABULARY];

/** Solutions go by their places in the list that the pool was made from. */
export class Pool {
  private readonly solutions: Reading[];
  private readonly indexes: RarityIndex[];
  private readonly rare: Map<string, number>;

  /** `authors` numbers each solution's author or team, in ascending order. */
  constructor(readings: Reading[], authors: number[], given: Reading[]) {
    const expected = expectedNames(
      readings.map(({ units }) => units),
      given.map(({ units }) => units),
    );
    this.solutions = readings.map((reading) => ({
      ...reading,
      tokens: withoutUnused(reading.tokens, reading.units, expected),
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

  /** How much of the smaller solution is in the other, by weight. Adding code to a copy does not lower it. */
  score(a: number, b: number): number {
    let score = 0;
    VIEWS.forEach(({ share, enough }, view) => {
      const index = this.indexes[view];
      let weight = 0;
      eachShared(index, a, b, (print) => {
        weight += index.weights[print];
      });
      score += (share * weight) / Math.max(enough, Math.min(index.totals[a], index.totals[b]));
    });
    return Math.round(score * 1e4) / 1e4;
  }

  evidence(a: number, b: number): Pick<SimilarPair, 'regions' | 'oddities'> {
    const index = this.indexes[VIEWS.indexOf(STRUCTURE)];
    const counted = new Set<number>();
    eachShared(index, a, b, (print) => counted.add(index.hashes[print]));
    const [ours, theirs] = [this.solutions[a], this.solutions[b]];
    return { regions: regionsOf(ours, theirs, counted), oddities: odditiesOf(ours.words, theirs.words, this.rare) };
  }
}
