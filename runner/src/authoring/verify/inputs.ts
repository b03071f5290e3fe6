import { CasePreparer, mergeGiven } from '../../cases/prepare.ts';
import { drawRanges, withValues } from '../../cases/ranges.ts';
import { kindOf } from '../../kinds/kinds.ts';
import { isFault } from '../../model/errors.ts';
import type { CaseSpec, Group, Problem } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { counted } from '../../model/units.ts';
import type { Bound } from '../../modules/tasks.ts';
import type { Services } from '../../programs/services.ts';
import { hashWhole, stored } from '../../storage/content.ts';
import { memo } from '../../storage/memo.ts';
import { checkBounds } from './bounds.ts';
import { conclude } from './findings.ts';

const NO_VALIDATOR =
  'there is no validate.ts or other input validator, so nothing checks the inputs against the constraints';

interface Inspection {
  id: string;
  hash?: string;
  group: Group;
  bounds?: Bound[];
  byGroup?: boolean;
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
      group,
      ...(await preparer.validate(made, group, spec)),
    };
    if (!('seed' in spec.input)) return inspection;
    const { seed, ...recipe } = spec.input;
    const { given } = await preparer.tools.generate(withValues(recipe, drawRanges(recipe, seed)), seed);
    const varies = hashWhole(mergeGiven(preparer.ownGiven(spec), stored(cache, given))) !== inspection.hash;
    return { ...inspection, varies };
  } catch (error) {
    if (!isFault(error)) throw error;
    return { id, group, fault: error.message };
  }
}

/** The group is named where another might have taken the same input. */
function complaintAbout({ id, group, invalid = '', byGroup }: Inspection, { groups }: Problem): string {
  const differ = groups.some(({ validators }) => JSON.stringify(validators) !== JSON.stringify(group.validators));
  if (!byGroup && !differ) return `${id}: ${invalid}`;
  const words = new Set(group.validators?.map((validator) => validator.arguments?.join(' ') ?? '').filter(Boolean));
  const given = words.size > 0 ? `: ${[...words].join('; ')}` : '';
  return `${id}: ${invalid} (by the rules of the group ${group.name}${given})`;
}

/** An archive may have dozens, which would bury the other findings. */
const LISTED_TWINS = 10;

function checkDuplicates(inspections: Inspection[]): Finding[] {
  const byHash = new Map<string, string[]>();
  for (const { id, hash, group } of inspections) {
    // The same input is another test under memory checks, and subtasks share cases on purpose.
    const scope = `${group.sanitize} ${group.scoring === 'each' ? '' : group.name}`;
    if (hash) memo(byHash, `${hash} ${scope}`, () => []).push(id);
  }
  const twins = [...byHash.values()]
    .filter((ids) => ids.length > 1)
    .map((ids) => `${ids.join(' and ')} have the same input`);
  const more = twins.length - LISTED_TWINS;
  if (more > 1) twins.splice(LISTED_TWINS, more, `${more} more sets of cases have the same input`);
  const hashes = inspections.map(({ hash, group }) => `${hash} ${group.sanitize}`);
  const among = new Set(hashes).size < hashes.length ? ' of one subtask' : '';
  return conclude('duplicates', 'warning', twins, `no two cases${among} have the same input`);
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

  const invalid = inspections.flatMap((one) => (one.invalid ? [complaintAbout(one, problem)] : []));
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
