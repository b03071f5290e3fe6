import { CasePreparer, mergeGiven } from '../../cases/prepare.ts';
import { drawRanges, withValues } from '../../cases/ranges.ts';
import { kindOf } from '../../kinds/kinds.ts';
import { isFault } from '../../model/errors.ts';
import type { CaseSpec, Group, Problem } from '../../model/problem.ts';
import type { RedactableFinding } from '../../model/redact.ts';
import type { Finding } from '../../model/report.ts';
import { counted } from '../../model/units.ts';
import type { Bound } from '../../modules/tasks.ts';
import type { Services } from '../../programs/services.ts';
import { hashWhole, stored } from '../../storage/content.ts';
import { memo } from '../../storage/memo.ts';
import { conclude } from './findings.ts';

const NO_VALIDATOR = 'there is no validate.ts, so nothing checks the inputs against the constraints';

interface Inspection {
  id: string;
  hash?: string;
  sanitize?: boolean;
  bounds?: Bound[];
  invalid?: string;
  varies?: boolean;
  fault?: string;
}

async function inspect(
  { cache }: Services,
  preparer: CasePreparer,
  id: string,
  spec: CaseSpec,
  group: Group,
): Promise<Inspection> {
  try {
    const made = await preparer.given(spec);
    const inspection = {
      id,
      hash: hashWhole(made),
      sanitize: group.sanitize,
      ...(await preparer.validate(made, group, spec)),
    };
    if (!('seed' in spec.input)) return inspection;
    const { seed, ...recipe } = spec.input;
    const { given } = await preparer.tools.generate(withValues(recipe, drawRanges(recipe, seed)), seed);
    const varies = hashWhole(mergeGiven(preparer.ownGiven(spec), stored(cache, given))) !== inspection.hash;
    return { ...inspection, varies };
  } catch (error) {
    if (!isFault(error)) throw error;
    return { id, fault: error.message };
  }
}

/** The bound's value is not public, because a validator may have computed it from a hidden case. */
function unreachedBound(publicMessage: string, value: string): RedactableFinding {
  return { level: 'warning', check: 'bounds', message: `${publicMessage}, ${value}`, publicMessage };
}

function checkBounds(inspections: Inspection[]): RedactableFinding[] {
  const byName = new Map<string, Bound[]>();
  for (const bound of inspections.flatMap(({ bounds = [] }) => bounds)) memo(byName, bound.name, () => []).push(bound);
  const unreached = [...byName].flatMap(([name, bounds]) => {
    const extreme = (end: 'min' | 'max'): string =>
      bounds
        .map((bound) => bound[end])
        .sort((a, b) => Number(a) - Number(b))
        .at(end === 'min' ? 0 : -1) as string;
    return [
      ...(bounds.some(({ atMin }) => atMin)
        ? []
        : [unreachedBound(`no case has ${name} at its minimum`, extreme('min'))]),
      ...(bounds.some(({ atMax }) => atMax)
        ? []
        : [unreachedBound(`no case has ${name} at its maximum`, extreme('max'))]),
    ];
  });
  if (byName.size === 0 || unreached.length > 0) return unreached;
  const names = [...byName.keys()].join(', ');
  return [{ level: 'ok', check: 'bounds', message: `every minimum and maximum is reached (${names})` }];
}

function checkDuplicates(inspections: Inspection[]): Finding[] {
  const byHash = new Map<string, string[]>();
  // The same input is another test under memory checks.
  for (const { id, hash, sanitize } of inspections) if (hash) memo(byHash, `${hash} ${sanitize}`, () => []).push(id);
  const twins = [...byHash.values()]
    .filter((ids) => ids.length > 1)
    .map((ids) => `${ids.join(' and ')} have the same input`);
  return conclude('duplicates', 'warning', twins, 'no two cases have the same input');
}

/** Every input is valid, reproducible and distinct, and together they reach every bound. */
export async function checkInputs(services: Services, problem: Problem): Promise<Finding[]> {
  const preparer = new CasePreparer(services, problem);
  const specs = problem.groups.flatMap((group) =>
    group.cases.filter(({ suite }) => !suite).map((spec) => ({ id: `${group.name}/${spec.name}`, spec, group })),
  );
  if (specs.length === 0) return [];
  const inspections: Inspection[] = [];
  await services.slots.each(specs, async ({ id, spec, group }, at) => {
    inspections[at] = await inspect(services, preparer, id, spec, group);
  });
  const faults = inspections.filter(
    ({ fault }, at) => fault && inspections.findIndex((other) => other.fault === fault) === at,
  );
  if (faults.length > 0)
    return faults.map(({ id, fault }) => ({ level: 'fault', check: 'inputs', message: `${id}: ${fault}` }));

  const invalid = inspections.flatMap(({ id, invalid: cause }) => (cause ? [`${id}: ${cause}`] : []));
  const generated = inspections.filter(({ varies }) => varies !== undefined);
  const varying = generated
    .filter(({ varies }) => varies)
    .map(({ id }) => `${id} comes out differently each time: draw only from the given random or seed`);
  const programs = problem.groups.flatMap(({ validators = [] }) => validators.map(({ program }) => program));
  const validators = [...new Set([problem.validator ?? [], programs].flat())].join(' and ');
  const count = specs.filter(({ spec }) => !kindOf(problem, spec).isLibrary).length;
  const validated = validators
    ? conclude('inputs', 'error', invalid, `${counted(count, 'input passes', 'inputs pass')} ${validators}`)
    : conclude('inputs', 'warning', [NO_VALIDATOR], '');
  return [
    ...(count > 0 ? validated : []),
    ...(invalid.length > 0 ? [] : checkBounds(inspections)),
    ...(generated.length > 0
      ? conclude(
          'generators',
          'error',
          varying,
          `${counted(generated.length, 'generated case comes', 'generated cases come')} out the same again`,
        )
      : []),
    ...checkDuplicates(inspections),
  ];
}
