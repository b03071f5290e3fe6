import type { Limits } from '../model/limits.ts';
import type { CaseSpec, Group } from '../model/problem.ts';
import { defaultPoints, HIGHEST_SCORE, SAMPLES, totalWeight } from '../model/scoring.ts';
import { didYouMean } from '../model/suggest.ts';
import { mergeLimits } from './limits.ts';
import type { Settings } from './problem-schema.ts';
import type { YamlFile } from './yaml-file.ts';

type GroupSettings = NonNullable<Settings['groups']>;

export function checkGroups(file: YamlFile, settings: GroupSettings, names: string[]): void {
  for (const [name, { needs = [], points }] of Object.entries(settings)) {
    if (!names.includes(name)) {
      file.complain(['groups', name], `cases.yaml has no such group${didYouMean(name, names)}`);
      continue;
    }
    if (name === SAMPLES && points && names.length > 1)
      file.complain(['groups', name, 'points'], 'samples are worth no points');
    for (const needed of needs) {
      const place = ['groups', name, 'needs'];
      if (!names.includes(needed))
        file.complain(place, `cases.yaml has no group "${needed}"${didYouMean(needed, names)}`);
      else if (names.indexOf(needed) >= names.indexOf(name))
        file.complain(place, `"${needed}" must come before "${name}" in cases.yaml`);
    }
  }
  const scored = names.filter((name) => name !== SAMPLES);
  const without = scored.filter((name) => settings[name]?.points === undefined);
  if (without.length > 0 && without.length < scored.length) {
    file.complain(['groups'], `once one group has points, all but samples must; give points to ${without.join(', ')}`);
  }
}

/** A slip in the one name that has a meaning would change every mark, and nothing else would show it. */
export function notesOnGroups(names: string[], settings: GroupSettings): string[] {
  const slips = names.includes(SAMPLES)
    ? []
    : names.filter((name) => /^(sample|example)s?$/i.test(name) && !Object.hasOwn(settings, name));
  return slips.map(
    (name) => `the group "${name}" is hidden and worth points; call it "${SAMPLES}" if it should be neither`,
  );
}

/** It is said on every load, since an imported package keeps these points until someone changes them. */
export function notesOnPoints(groups: Group[]): string[] {
  return groups
    .filter(({ points }) => points >= HIGHEST_SCORE)
    .map(
      ({ name }) =>
        `nothing bounds the score of "${name}", so it is out of ${HIGHEST_SCORE.toLocaleString('en')}; before you give marks by it, set that group’s points in the imported problem.yaml`,
    );
}

export function makeGroups(
  cases: Map<string, CaseSpec[]>,
  settings: GroupSettings,
  limits: Limits,
  sanitize = false,
): Group[] {
  const shares = defaultPoints([...cases].map(([name, specs]) => ({ name, cases: specs })));
  return [...cases].map(([name, specs], at): Group => {
    const own = Object.hasOwn(settings, name) ? settings[name] : {};
    return {
      name,
      points: own.points ?? shares[at],
      scoring: own.scoring ?? 'each',
      needs: own.needs ?? [],
      public: own.public ?? name === SAMPLES,
      ...(own.sample === false && { sample: false }),
      ...((own.sanitize ?? sanitize) && { sanitize: true }),
      limits: mergeLimits(limits, own.limits),
      cases: specs,
    };
  });
}

export function checkWeights(file: YamlFile, groups: Group[]): void {
  for (const { name, scoring, points, cases } of groups) {
    const weighted = cases.find(({ weight }) => weight !== undefined);
    if (weighted && scoring === 'all')
      file.complainOnLine(weighted.line, `a weight has no effect in "${name}", which is scored by "all"`);
    else if (weighted && points > 0 && totalWeight(cases) === 0)
      file.complainOnLine(weighted.line, `"${name}" is worth points, so one of its cases needs a weight above 0`);
  }
}
