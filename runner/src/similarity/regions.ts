/** Where two solutions match. */
import type { LineRange, Region } from '../model/similarity.ts';
import { memo } from '../storage/memo.ts';
import { fingerprintsOf, STRUCTURE } from './fingerprints.ts';
import type { Tokens } from './tokens.ts';

interface Side {
  tokens: Tokens;
  paths: string[];
}

/** Tokens that match, by where they start on each side. */
interface Run {
  a: number;
  b: number;
  length: number;
}

/** A fingerprint that one solution repeats is tried at only this many places. */
const MAX_PLACES = 8;
const MAX_REGIONS = 100;

function runsOf(a: Tokens, b: Tokens, counted: Set<number>): Run[] {
  const places = new Map<number, number[]>();
  fingerprintsOf(b, STRUCTURE).forEach((print, at) => {
    const known = counted.has(print) && memo(places, print, () => []);
    if (known && known.length < MAX_PLACES) known.push(at);
  });
  const prints = fingerprintsOf(a, STRUCTURE);
  const runs: Run[] = [];
  /** Where the last run at each offset between the sides ended. */
  const ends = new Map<number, number>();
  prints.forEach((print, i) => {
    for (const j of places.get(print) ?? []) {
      if (i < (ends.get(j - i) ?? 0)) continue;
      let length = 0;
      let evidenceEnd = 0;
      for (; a.files[i + length] === a.files[i] && b.files[j + length] === b.files[j]; length++) {
        if (counted.has(prints[i + length])) evidenceEnd = length + STRUCTURE.length;
        if (length >= evidenceEnd || a.shapes[i + length] !== b.shapes[j + length]) break;
      }
      ends.set(j - i, i + length);
      runs.push({ a: i, b: j, length });
    }
  });
  return runs;
}

/** The longest runs first take their tokens, and the others keep the stretches that are still free. */
function tile(runs: Run[], a: Tokens, b: Tokens): Run[] {
  const [takenA, takenB] = [new Uint8Array(a.lines.length), new Uint8Array(b.lines.length)];
  const tiles: Run[] = [];
  for (const run of runs.sort((x, y) => y.length - x.length))
    for (let from = 0, at = 0; at <= run.length && tiles.length < MAX_REGIONS; at++) {
      if (at < run.length && !takenA[run.a + at] && !takenB[run.b + at]) continue;
      if (at - from >= STRUCTURE.length) {
        tiles.push({ a: run.a + from, b: run.b + from, length: at - from });
        takenA.fill(1, run.a + from, run.a + at);
        takenB.fill(1, run.b + from, run.b + at);
      }
      from = at + 1;
    }
  return tiles.sort((x, y) => x.a - y.a);
}

function linesOf({ tokens: { files, lines }, paths }: Side, start: number, length: number): LineRange {
  return { path: paths[files[start]], from: lines[start], to: lines[start + length - 1] };
}

/** `counted` holds the fingerprints that added to the pair's score, so given and common code is in no region. */
export function regionsOf(a: Side, b: Side, counted: Set<number>): Region[] {
  return tile(runsOf(a.tokens, b.tokens, counted), a.tokens, b.tokens).map((run) => ({
    a: linesOf(a, run.a, run.length),
    b: linesOf(b, run.b, run.length),
  }));
}
