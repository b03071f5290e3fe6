/** The rules of an assignment that name students. */
import type { Override } from '../../marks/rules.ts';
import { groupBy } from '../../model/lists.ts';
import type { Database } from './database.ts';

export type MarkChange = Pick<Override, 'score' | 'adjust' | 'comment'>;

interface Rules {
  extensions: { deadline: number };
  penalties: { penalty: number };
  teams: { team: string };
  overrides: { column: string } & MarkChange;
}

export type RuleKind = keyof Rules;
export type StudentRule<Kind extends RuleKind> = Rules[Kind] & { userId: number };

const TABLES: { [Kind in RuleKind]: { table: string; fields: (keyof Rules[Kind] & string)[] } } = {
  extensions: { table: 'extensions', fields: ['deadline'] },
  penalties: { table: 'fixed_penalties', fields: ['penalty'] },
  teams: { table: 'team_members', fields: ['team'] },
  overrides: { table: 'overrides', fields: ['column', 'score', 'adjust', 'comment'] },
};

export class StudentRules {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  private select<Kind extends RuleKind>(
    kind: Kind,
    where: string,
    ...values: (string | number)[]
  ): (StudentRule<Kind> & { name: string })[] {
    const { table, fields } = TABLES[kind];
    return this.database
      .all<object>(
        `SELECT user_id AS userId, name, "${fields.join('", "')}" FROM ${table} JOIN users ON users.id = user_id
        WHERE ${where} ORDER BY name`,
        ...values,
      )
      .map((row) => Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as never);
  }

  /** The rules of one kind, each with its student's name, for everyone or for the given users. */
  list<Kind extends RuleKind>(
    kind: Kind,
    assignment: number,
    userIds?: number[],
  ): (StudentRule<Kind> & { name: string })[] {
    if (!userIds) return this.select(kind, 'assignment_id = ?', assignment);
    const where = 'assignment_id = ? AND user_id IN (SELECT value FROM json_each(?))';
    return this.select(kind, where, assignment, JSON.stringify(userIds));
  }

  /** The names of each team's members, for everyone or for the given users. */
  teams(assignment: number, userIds?: number[]): Map<string, string[]> {
    const byTeam = groupBy(this.list('teams', assignment, userIds), ({ team }) => team);
    return new Map([...byTeam].map(([team, members]) => [team, members.map(({ name }) => name)]));
  }

  /** These users and their team mates. */
  withTeamMates(assignment: number, userIds: number[]): number[] {
    const mates = this.database.all<{ id: number }>(
      `SELECT mate.user_id AS id FROM team_members own JOIN team_members mate USING (assignment_id, team)
      WHERE assignment_id = ? AND own.user_id IN (SELECT value FROM json_each(?))`,
      assignment,
      JSON.stringify(userIds),
    );
    return [...new Set([...userIds, ...mates.map(({ id }) => id)])];
  }

  private put<Kind extends RuleKind>(kind: Kind, assignment: number, rule: StudentRule<Kind>): void {
    const { table, fields } = TABLES[kind];
    this.database.run(
      `INSERT OR REPLACE INTO ${table} (assignment_id, user_id, "${fields.join('", "')}") VALUES (?, ?${', ?'.repeat(fields.length)})`,
      assignment,
      rule.userId,
      ...fields.map((field) => (rule[field] ?? null) as string | number | null),
    );
  }

  /** Call it inside a transaction. */
  replace<Kind extends RuleKind>(kind: Kind, assignment: number, rules: StudentRule<Kind>[]): void {
    this.database.run(`DELETE FROM ${TABLES[kind].table} WHERE assignment_id = ?`, assignment);
    for (const rule of rules) this.put(kind, assignment, rule);
  }

  /** An empty change removes the override. `checkOverride` says whether a change makes sense. */
  setOverride(assignment: number, userId: number, column: string, { score, adjust, comment }: MarkChange): void {
    if (score !== undefined || adjust !== undefined || comment)
      this.put('overrides', assignment, { userId, column, score, adjust, comment });
    else
      this.database.run(
        'DELETE FROM overrides WHERE assignment_id = ? AND user_id = ? AND "column" = ?',
        assignment,
        userId,
        column,
      );
  }
}
