/** What a problem forbids or requires in a solution's source. */

/** One vocabulary for every language. docs/problems.md says what each name covers. */
export const CONSTRUCTS = [
  'for',
  'while',
  'do',
  'loop',
  'comprehension',
  'recursion',
  'goto',
  'break',
  'continue',
  'if',
  'ternary',
  'switch',
  'try',
  'throw',
  'lambda',
  'class',
  'assignment',
  'global',
  'nonlocal',
  'slice',
  'yield',
] as const;

export type Construct = (typeof CONSTRUCTS)[number];

export interface SourceRule {
  mode: 'forbid' | 'require';
  topic: 'calls' | 'imports' | 'syntax';
  name: string;
  /** The function that it holds in. Without one, it holds in the whole solution. */
  in?: string;
}

/** Completes "This problem forbids …" or "This problem requires …". */
export function subjectOf({ topic, name, in: inside }: SourceRule): string {
  const what = { calls: `calling ${name}`, imports: `importing ${name}`, syntax: `"${name}"` }[topic];
  return inside === undefined ? what : `${what} in ${inside}`;
}

/** A sentence for what is forbidden, and one for what is required. */
export function describeRules(rules: SourceRule[]): string[] {
  return (['forbid', 'require'] as const).flatMap((mode) => {
    const subjects = rules.filter((rule) => rule.mode === mode).map(subjectOf);
    return subjects.length > 0
      ? [`This problem ${mode}s ${subjects.join(rules.some((rule) => rule.in) ? '; ' : ', ')}.`]
      : [];
  });
}
