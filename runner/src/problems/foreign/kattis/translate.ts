/** Kattis/ICPC problem packages: the legacy, 2023-07-draft and 2025-09 dialects. */

import type { Languages } from '../../../languages/languages.ts';
import type { GroupSettings } from '../../problem-schema.ts';
import type { Translation } from '../translation.ts';
import { buildSettingsOf } from './building.ts';
import { casesOf, groupChecksOf } from './cases.ts';
import { readData, SAMPLE, SECRET } from './data.ts';
import { checkGenerated } from './generated.ts';
import { readGrading } from './grading.ts';
import { limitsOf } from './limits.ts';
import { METADATA, readMetadata, titleOf } from './metadata.ts';
import { Package } from './package.ts';
import { filesOf, findInputValidators, findOutputValidator } from './programs.ts';
import { isLegacyDialect, type Metadata, metadataSchema } from './schemas.ts';
import { findSolutions } from './submissions.ts';

const KINDS = ['pass-fail', 'scoring', 'interactive', 'multi-pass', 'default', 'custom', 'score'];
const USUAL_PASSES = 2;

export function kattisTitle(dir: string): string | undefined {
  const pack = new Package(dir);
  return titleOf(pack, pack.yaml(METADATA, metadataSchema));
}

function refuseFeatures(pack: Package, metadata: Metadata): void {
  for (const key of ['type', 'validation'] as const)
    for (const kind of metadata[key] ?? [])
      if (!KINDS.includes(kind)) pack.refuse(METADATA, `"${kind}" problems (${key})`);
  if (pack.list('static_validator').length > 0) pack.refuse('static_validator', 'static validation');
}

/** Takes a setting out of the groups if they all agree on it. */
function hoist<Key extends keyof GroupSettings>(groups: GroupSettings[], key: Key): GroupSettings[Key] | undefined {
  const shared = groups[0][key];
  if (groups.some((group) => JSON.stringify(group[key]) !== JSON.stringify(shared))) return undefined;
  for (const group of groups) delete group[key];
  return shared;
}

export function translateKattis(dir: string, languages: Languages): Translation {
  const pack = new Package(dir);
  const metadata = readMetadata(pack);
  refuseFeatures(pack, metadata);
  const kinds = [...(metadata.type ?? []), ...(metadata.validation ?? [])];
  const [isScoring, isInteractive, isMultiPass] = ['scoring', 'interactive', 'multi-pass'].map((kind) =>
    kinds.includes(kind),
  );
  const isLegacy = isLegacyDialect(metadata);
  const limits = limitsOf(pack, metadata.limits ?? {}, isLegacy, languages);

  const program = findOutputValidator(pack, metadata, languages);
  const judges = {
    flags: metadata.validator_flags ?? [],
    hasOutputValidator: program !== undefined,
    inputValidators: findInputValidators(pack, languages),
    converses: isInteractive || isMultiPass,
  };
  const building = buildSettingsOf(pack, metadata, languages);

  const root = readData(pack, !judges.converses);
  checkGenerated(pack, root, isScoring);
  const { groups: flat, grader, verdict } = readGrading(pack, metadata, root, languages);
  const groups = flat.map((group): GroupSettings => {
    const { path, points, scoring, needs } = group;
    const { isPublic } = group.cases[0].settings;
    return {
      points,
      scoring,
      needs,
      public: isPublic,
      sample: isPublic && path.startsWith(SECRET) ? false : undefined,
      ...groupChecksOf(pack, judges, group),
      fullScore: program ? group.fullScore : undefined,
    };
  });
  const cases = Object.fromEntries(flat.map((group) => [group.name, casesOf(pack, judges, group)]));
  const solutions = findSolutions(pack, languages, { isLegacy, isScoring, groups: flat, cases });
  pack.throwMistakes();
  const tool = program && { program, protocol: 'kattis', arguments: hoist(groups, 'arguments') };
  return {
    problem: {
      title: titleOf(pack, metadata),
      limits,
      ...(isInteractive ? { interactor: tool } : { checker: tool ?? hoist(groups, 'checker') }),
      passes: isMultiPass ? (metadata.limits?.validation_passes ?? USUAL_PASSES) : undefined,
      ...building,
      interactions: judges.converses
        ? filesOf(pack, SAMPLE).filter((path) => path.endsWith('.interaction'))
        : undefined,
      validators: hoist(groups, 'validators'),
      groups: Object.fromEntries(flat.map(({ name }, at) => [name, groups[at]])),
      grader,
      ruledVerdict: verdict,
      ...solutions,
    },
    cases,
    notes: pack.notes,
  };
}
