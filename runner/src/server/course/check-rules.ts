/** Checks the rules that a teacher sends, by the code that checks an assignment's file. */
import { InputError } from '../../model/errors.ts';
import { memo } from '../../storage/memo.ts';
import type { RuleSettings, TypedTime } from '../../submissions/grading-schema.ts';
import { markRulesOf } from '../../submissions/mark-rules.ts';
import type { User } from '../store/accounts.ts';
import type { Assignment } from '../store/assignments.ts';
import type { MarkChange } from '../store/student-rules.ts';
import type { CountedProblem } from './rules.ts';

/** Rules that name students by their accounts' names. */
export interface NamedRules {
  extensions?: { user: string; deadline: number }[];
  penalties?: { user: string; penalty: number }[];
  teams?: { name: string; members: string[] }[];
  overrides?: ({ user: string; column: string } & MarkChange)[];
}

function typed(time: number): TypedTime {
  return { reading: time, offset: '+00:00' };
}

/** A file cannot have a key twice, but a list can. */
function keyed<Value>(section: string, entries: [string, Value][] = []): Record<string, Value> | undefined {
  const seen = new Set<string>();
  for (const [key] of entries) {
    if (seen.has(key)) throw new InputError(`${section}: ${key} is listed twice`);
    seen.add(key);
  }
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function settingsOf(assignment: Omit<Assignment, 'id'>, named: NamedRules): Partial<RuleSettings> {
  const { worth, manual, zone, deadline, late } = assignment;
  const { until, ...shares } = late ?? {};
  const overrides = new Map<string, [string, MarkChange][]>();
  for (const { user, column, ...change } of named.overrides ?? [])
    memo(overrides, user, () => []).push([column, change]);
  return {
    problems: keyed(
      'worth',
      worth.map((own) => [own.id, own.worth]),
    ),
    manual: keyed(
      'manual',
      manual.map((own) => [own.id, own.worth]),
    ),
    timezone: zone,
    late: {
      ...shares,
      due: deadline === null ? undefined : typed(deadline),
      until: until && ('at' in until ? typed(until.at) : until.after),
      authors: keyed(
        'penalties',
        named.penalties?.map(({ user, penalty }) => [user, penalty]),
      ),
    },
    extensions: keyed(
      'extensions',
      named.extensions?.map((own) => [own.user, typed(own.deadline)]),
    ),
    teams: keyed(
      'teams',
      named.teams?.map(({ name, members }) => [name, members]),
    ),
    overrides: keyed(
      'overrides',
      [...overrides].map(([user, own]) => [user, keyed(`overrides.${user}`, own) ?? {}]),
    ),
  };
}

/** Throws an `InputError` for the first rule that makes no sense. Its names must be those of `students`. */
export function checkRules(
  assignment: Omit<Assignment, 'id'>,
  problems: CountedProblem[],
  named: NamedRules,
  students: User[],
  place?: string,
): void {
  const names = new Set(students.map(({ name }) => name));
  markRulesOf(settingsOf(assignment, named), {
    problems,
    problemCalled: (name) => problems.find(({ id }) => id === name.normalize())?.id,
    find: (name) => (names.has(name) ? [{ id: name, name }] : []),
    dueName: 'the deadline',
    complain(path, cause) {
      throw new InputError(`${place ?? path.filter((part) => typeof part === 'string').join(', ')}: ${cause}`);
    },
  });
}

/** An empty change, which removes an override, is always allowed. */
export function checkOverride(
  assignment: Assignment,
  problems: CountedProblem[],
  user: User,
  column: string,
  change: MarkChange,
): void {
  if (change.score === undefined && change.adjust === undefined && !change.comment) return;
  checkRules(
    { ...assignment, late: null },
    problems,
    { overrides: [{ ...change, user: user.name, column }] },
    [user],
    column,
  );
}
