/** The default output validator's flags, as a `checker` of problem.yaml. */
import type { GroupSettings } from '../../problem-schema.ts';

const TOLERANCES = new Map<string, ('absolute' | 'relative')[]>([
  ['float_tolerance', ['absolute', 'relative']],
  ['float_absolute_tolerance', ['absolute']],
  ['float_relative_tolerance', ['relative']],
]);

export function defaultValidator(flags: string[], complain: (cause: string) => void): GroupSettings['checker'] {
  const errors: { absolute?: number; relative?: number } = {};
  for (let at = 0; at < flags.length; at++) {
    const flag = flags[at];
    const kinds = TOLERANCES.get(flag);
    if (kinds) {
      const error = Number(flags[++at] || Number.NaN);
      if (!(error >= 0 && Number.isFinite(error))) complain(`${flag} needs a number that is not negative`);
      for (const kind of kinds) errors[kind] = error;
    } else if (flag !== 'case_sensitive' && flag !== 'space_change_sensitive')
      complain(`the default output validator has no flag "${flag}"`);
  }
  const ignoreCase = !flags.includes('case_sensitive');
  if (!flags.includes('space_change_sensitive')) return { type: 'tokens', ignoreCase, ...errors };
  return Object.keys(errors).length > 0
    ? { type: 'tokens', ignoreCase, ...errors, exactSpacing: true }
    : { type: 'exact', ignoreCase };
}
