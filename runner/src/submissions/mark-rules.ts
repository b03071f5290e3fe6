/** Turns the rules that a teacher typed into those that `marks/` takes, and refuses what names nobody or nothing. */

import { machineZone, timeOfReading } from '../marks/clock.ts';
import { columnsOf } from '../marks/marks.ts';
import type { LateRule, MarkRules, Override } from '../marks/rules.ts';
import type { Author } from '../model/report.ts';
import { HIGHEST_SCORE } from '../model/scoring.ts';
import { didYouMean } from '../model/suggest.ts';
import type { Path } from '../problems/yaml-file.ts';
import type { RuleSettings, TypedTime } from './grading-schema.ts';
import { folded } from './roster/titles.ts';

/** The authors whom an id or a name may mean. */
export type FindAuthor = (text: string) => Author[];

export interface RuleContext {
  /** The problems that count. */
  problems: { id: string; title: string; maxScore: number }[];
  /** The id of the problem that a name means, whether it counts or not. */
  problemCalled(name: string): string | undefined;
  /** Whether the rules serve several assignments, so that they may speak of problems that do not count. */
  isShared?: boolean;
  find: FindAuthor;
  /** Whether only those who handed in work are known. */
  lacksRoster?: boolean;
  /** Whether a team's members may be people whom nothing else names. */
  mayAddMembers?(team: string): boolean;
  /** The roster's groups that handed in work. They are teams too, and share no name or member with the typed ones. */
  groups?: Map<string, string[]>;
  /** What complaints call the deadline, where it is not typed as `late.due`. */
  dueName?: string;
  complain(path: Path, cause: string): undefined;
}

export type People = Pick<RuleContext, 'find' | 'lacksRoster' | 'mayAddMembers' | 'groups'>;

export function findOne(
  name: string,
  path: Path,
  { find, lacksRoster, complain }: Pick<RuleContext, 'find' | 'lacksRoster' | 'complain'>,
): string | undefined {
  const ids = find(name.normalize()).map(({ id }) => id);
  if (ids.length === 1) return ids[0];
  const hint = lacksRoster ? '; someone who handed in nothing is known only from --roster' : '';
  return complain(
    path,
    ids.length > 1 ? `"${name}" may be ${ids.join(' or ')}; give the id` : `the class has no "${name}"${hint}`,
  );
}

/** The names under `problems`, each with its place and what it is worth. */
export function listedProblems({ problems }: Partial<RuleSettings>): { name: string; path: Path; worth?: number }[] {
  if (Array.isArray(problems)) return problems.map((name, at) => ({ name, path: ['problems', at] }));
  return Object.entries(problems ?? {}).map(([name, worth]) => ({ name, path: ['problems', name], worth }));
}

/** The zone that the rules state, by name or by the deadline's offset. */
export function statedZone({ timezone, late }: Partial<RuleSettings>): string | undefined {
  return timezone ?? late?.due?.offset;
}

function problemsOf(settings: Partial<RuleSettings>, context: RuleContext): MarkRules['problems'] {
  const listed = listedProblems(settings);
  return context.problems.map((problem) => {
    const [own, again] = listed.filter(({ name }) => context.problemCalled(name) === problem.id);
    if (again) context.complain(again.path, `${problem.id} is listed twice`);
    if (own?.worth && problem.maxScore === 0)
      context.complain(own.path, `${problem.id} has no points to scale; give a group points in its problem.yaml`);
    if (own?.worth && problem.maxScore >= HIGHEST_SCORE)
      context.complain(
        own.path,
        `nothing bounds the score of ${problem.id}, so scaling would give everyone 0; set its groups’ points`,
      );
    return { ...problem, worth: own?.worth };
  });
}

export function teamsOf(
  { teams = {} }: Partial<RuleSettings>,
  context: People & Pick<RuleContext, 'complain'>,
): Map<string, string[]> {
  const teamOf = new Map<string, string>();
  const seen = new Set<string>();
  const entries = Object.entries(teams).map(([typed, names]): [string, string[]] => {
    const team = typed.normalize();
    const members = names.flatMap((name, at) => {
      const path = ['teams', typed, at];
      const isNew = context.mayAddMembers?.(team) && context.find(name.normalize()).length === 0;
      const id = isNew ? name.normalize() : findOne(name, path, context);
      if (id === undefined) return [];
      if (teamOf.has(id)) context.complain(path, `${id} is in the team "${teamOf.get(id)}" already`);
      teamOf.set(id, team);
      return [id];
    });
    if (names.length === 0) context.complain(['teams', typed], 'expected a list of members, got an empty one');
    if (seen.has(folded(team))) context.complain(['teams', typed], 'another team has nearly the same name');
    seen.add(folded(team));
    const namesake = context.find(team).find(({ id }) => id === team && !members.includes(id));
    if (namesake) context.complain(['teams', typed], `"${team}" is a student’s id too; call the team something else`);
    return [team, members];
  });
  return new Map([...entries, ...(context.groups ?? [])]);
}

/** Reads a section whose keys are authors or teams. What it says of an author comes after what it says of their team. */
function byAuthor<Value>(
  section: Record<string, Value> = {},
  base: Path,
  teams: Map<string, string[]>,
  context: RuleContext,
): { author: string; value: Value; path: Path }[] {
  const members = new Set([...teams.values()].flat());
  const seen = new Set<string>();
  const entries = Object.entries(section).map(([typed, value]) => {
    const [name, path] = [typed.normalize(), [...base, typed]];
    const isPerson = members.has(name);
    const team = isPerson ? undefined : teams.get(name);
    if (team && context.find(name).length > 0) context.complain(path, `"${name}" is both a team and a student’s name`);
    const author = team ? undefined : isPerson ? name : findOne(name, path, context);
    if (author !== undefined && base[0] !== 'overrides' && seen.has(author))
      context.complain(path, `${author} is listed already`);
    if (author !== undefined) seen.add(author);
    return { authors: team ?? (author === undefined ? [] : [author]), value, path, isTeam: team !== undefined };
  });
  return entries
    .sort((a, b) => Number(b.isTeam) - Number(a.isTeam))
    .flatMap(({ authors, value, path }) => authors.map((author) => ({ author, value, path })));
}

function overridesOf(settings: Partial<RuleSettings>, rules: MarkRules, context: RuleContext): Override[] {
  const { complain, problemCalled, isShared } = context;
  const columns = columnsOf(rules);
  const idOf = (name: string): string | undefined =>
    columns.find(({ id }) => id === name.normalize())?.id ?? problemCalled(name);
  const isElsewhere = (name: string): boolean =>
    idOf(name) !== undefined && !columns.some(({ id }) => id === idOf(name));
  const relevant = Object.entries(settings.overrides ?? {}).filter(
    ([, own]) => !isShared || !Object.keys(own).every(isElsewhere),
  );
  const seen = new Set<string>();
  const entries = byAuthor(Object.fromEntries(relevant), ['overrides'], rules.teams ?? new Map(), context);
  return entries.flatMap(({ author, value, path: base }) =>
    Object.entries(value).flatMap(([name, { score, adjust, comment }]): Override[] => {
      const path = [...base, name];
      const column = columns.find(({ id }) => id === idOf(name));
      if (!column) {
        const ids = columns.map(({ id }) => id);
        if (!isElsewhere(name)) complain(path, `there is no problem "${name}"${didYouMean(name, ids)}`);
        else if (!isShared) complain(path, `${idOf(name)} is not among the problems that count: ${ids.join(', ')}`);
        return [];
      }
      if (score !== undefined && adjust !== undefined) complain(path, 'give either a score or adjust, not both');
      if (score === undefined && adjust === undefined && !comment)
        complain(path, 'expected a score, adjust or a comment');
      if (Math.max(score ?? 0, Math.abs(adjust ?? 0)) > column.worth)
        complain([...path, score === undefined ? 'adjust' : 'score'], `${column.id} is worth only ${column.worth}`);
      const key = `${column.id}/${author}/${rules.teams?.has(String(base[1]))}`;
      if (seen.has(key)) complain(path, `${author} has an override for it already`);
      seen.add(key);
      return [{ author, column: column.id, score, adjust, comment }];
    }),
  );
}

export function markRulesOf(settings: Partial<RuleSettings>, context: RuleContext): MarkRules {
  const { complain, dueName = 'late.due' } = context;
  const needsDue = `it needs ${context.dueName ?? 'late.due, the deadline'}`;
  const { due: typedDue, until: typedUntil, authors, handedIn, ...shares } = settings.late ?? {};
  const zone = statedZone(settings) ?? machineZone();
  // Where a clock change makes a reading ambiguous, the student gets the benefit.
  const timeOf = ({ reading, offset }: TypedTime, choose = Math.max): number =>
    timeOfReading(reading, offset ?? zone, choose);
  const due = typedDue && timeOf(typedDue);
  const until: LateRule['until'] =
    typeof typedUntil === 'number' ? { after: typedUntil } : typedUntil && { at: timeOf(typedUntil) };
  if (due === undefined) {
    for (const key of ['grace', 'perDay', 'until', 'handedIn'] as const)
      if (settings.late?.[key] !== undefined) complain(['late', key], needsDue);
    if (settings.extensions) complain(['extensions'], needsDue);
  } else if (until && 'at' in until && until.at < due) complain(['late', 'until'], `it is before ${dueName}`);

  const manual = Object.entries(settings.manual ?? {}).map(([name, worth]) => {
    if (context.problemCalled(name))
      complain(['manual', name], 'a problem has this name; call the column something else');
    return { id: name.normalize(), worth };
  });
  const teams = teamsOf(settings, context);
  const mapOf = <Value>(
    section: Record<string, Value> | undefined,
    base: Path,
    read: (value: Value, path: Path) => number,
  ): Map<string, number> =>
    new Map(byAuthor(section, base, teams, context).map(({ author, value, path }) => [author, read(value, path)]));
  const rules: MarkRules = {
    problems: problemsOf(settings, context),
    manual,
    late: { ...shares, due, until, zone },
    teams,
    penalties: mapOf(authors, ['late', 'authors'], Number),
    handedIn: mapOf(handedIn, ['late', 'handedIn'], (typed) => timeOf(typed, Math.min)),
    extensions: mapOf(settings.extensions, ['extensions'], (typed, path) => {
      if (due !== undefined && timeOf(typed) < due) complain(path, `it is before ${dueName}, so it extends nothing`);
      return timeOf(typed);
    }),
  };
  return { ...rules, overrides: overridesOf(settings, rules, context) };
}
