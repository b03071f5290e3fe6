/** The most that a folder can score, which is what it is marked out of. */
import { FOLD, isStrict } from '../../../model/steps.ts';
import { isTree, type Tree } from './tree.ts';

/** The most that a folder can score if it is accepted, and the most if it is not. */
type Bounds = [passing: number, failing: number];

function boundsOf({ rule, parts, isRaw, range }: Tree): Bounds {
  if (rule.grader) return [range[1], range[1]];
  const ofCase: Bounds = [isRaw ? Infinity : rule.pass, rule.fail];
  const inner = parts.flatMap((part) => (isTree(part) ? [boundsOf(part)] : part.map(() => ofCase)));
  const fold = FOLD[rule.score];
  const [passing, failing] = [0, 1].map((side) => inner.map((bounds) => bounds[side]));
  const either = fold(inner.map((bounds) => Math.max(...bounds)));
  const withFailure = rule.stop
    ? FOLD.max(failing.map((score, at) => fold([...passing.slice(0, at), score])))
    : Math.min(either, rule.score === 'min' ? FOLD.max(failing) : Infinity);
  const [whole, failed] = [fold(passing), withFailure].map((score) => Math.min(score, range[1]));
  return [isStrict(rule) ? whole : Math.max(whole, failed), failed];
}

/** Infinity if nothing bounds it. */
export function mostOf(tree: Tree): number {
  return Number(Math.max(0, ...boundsOf(tree)).toPrecision(14));
}
