/** A built-in comparison, as a problem, a group or a case spells it. */
import { kindOf } from '../kinds/kinds.ts';
import type { Comparison, KindRules } from '../model/problem.ts';
import type { GroupSettings } from './problem-schema.ts';
import type { Path, YamlFile } from './yaml-file.ts';

type Given = NonNullable<GroupSettings['checker']>;

/** Each setting that makes no sense beside the others, with the reason. */
function conflictsOf(comparison: Comparison): [key: string, cause: string][] {
  const { type, ignoreCase, tolerance, exactSpacing, exactIntegers, anyOrder } = comparison;
  const checks: [unknown, string, string][] = [
    [
      tolerance && type !== 'tokens' && type !== 'numbers',
      'type',
      'a tolerance compares tokens: use "tokens" or "numbers", or leave the type out',
    ],
    [exactSpacing && !tolerance, 'exactSpacing', 'this goes with a tolerance; without one, use "type: exact"'],
    [exactSpacing && tolerance && type === 'numbers', 'exactSpacing', '"numbers" ignores all that is not a number'],
    [exactSpacing && tolerance && anyOrder, 'exactSpacing', 'this cannot go with anyOrder'],
    [
      exactIntegers && !tolerance,
      'exactIntegers',
      'this goes with a tolerance; without one, integers are exact already',
    ],
    [ignoreCase && type === 'numbers', 'ignoreCase', '"numbers" ignores all that is not a number'],
    [
      anyOrder && type !== 'lines' && type !== 'tokens',
      'anyOrder',
      `this goes with lines or tokens, and not with ${type}`,
    ],
  ];
  return checks.filter(([applies]) => applies).map(([, key, cause]) => [key, cause]);
}

/** A case may be of another kind than its problem. */
export function readComparison(
  file: YamlFile,
  path: Path,
  spelt: Given,
  rules: KindRules = {},
  kind = kindOf(rules),
): Comparison {
  const given = typeof spelt === 'string' ? { type: spelt } : spelt;
  const both =
    typeof given.tolerance === 'number' ? { absolute: given.tolerance, relative: given.tolerance } : given.tolerance;
  const absolute = given.absolute ?? both?.absolute;
  const relative = given.relative ?? both?.relative;
  const hasTolerance = absolute !== undefined || relative !== undefined;
  const comparison: Comparison = {
    type: given.type ?? (hasTolerance ? 'tokens' : 'lines'),
    ignoreCase: given.ignoreCase ?? false,
    ...(hasTolerance && { tolerance: { absolute: absolute ?? 0, relative: relative ?? 0 } }),
    ...(given.exactSpacing && { exactSpacing: true }),
    ...(given.exactIntegers && { exactIntegers: true }),
    ...(given.anyOrder && { anyOrder: given.anyOrder }),
  };
  for (const [key, cause] of conflictsOf(comparison)) file.complain([...path, key], cause);
  const fault = kind.faultOfComparison?.(comparison, rules);
  if (fault) file.complain(path, fault);
  return comparison;
}
