import type { Database } from './database.ts';

export interface Assignment {
  id: number;
  title: string;
  problems: string[];
  /** Milliseconds since 1970. */
  opensAt: number;
  deadline: number | null;
}

export class Assignments {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  all(): Assignment[] {
    return this.database
      .all<Omit<Assignment, 'problems'> & { problems: string }>(
        'SELECT id, title, problems, opens_at AS opensAt, deadline FROM assignments ORDER BY opens_at, id',
      )
      .map((row) => ({ ...row, problems: JSON.parse(row.problems) }));
  }

  /** Updates the assignment with this id, or adds one if no id is given. */
  save({ title, problems, opensAt, deadline }: Omit<Assignment, 'id'>, id: number | null = null): number {
    return this.database.run(
      'INSERT OR REPLACE INTO assignments VALUES (?, ?, ?, ?, ?)',
      id,
      title,
      JSON.stringify(problems),
      opensAt,
      deadline,
    ).id;
  }

  remove(id: number): void {
    this.database.run('DELETE FROM assignments WHERE id = ?', id);
  }

  /** Whether students see the problems that are in no assignment. */
  get practice(): boolean {
    return (
      this.database.all<{ value: string }>("SELECT value FROM settings WHERE name = 'practice'")[0]?.value !== 'false'
    );
  }

  set practice(isOpen: boolean) {
    this.database.run("INSERT OR REPLACE INTO settings VALUES ('practice', ?)", String(isOpen));
  }

  /** Tells which submissions came after the deadline of every open assignment that has their problem. */
  lateness(): (submission: { problem: string; receivedAt: number }) => boolean {
    const open = this.all().filter(({ opensAt }) => opensAt <= Date.now());
    return ({ problem, receivedAt }) => {
      const own = open.filter(({ problems }) => problems.includes(problem));
      return own.length > 0 && own.every(({ deadline }) => receivedAt > (deadline ?? Infinity));
    };
  }

  /** Tells which problems students may see now. */
  openProblems(): (problem: string) => boolean {
    const [all, now, practice] = [this.all(), Date.now(), this.practice];
    return (problem) => {
      const own = all.filter(({ problems }) => problems.includes(problem));
      return own.length === 0 ? practice : own.some(({ opensAt }) => opensAt <= now);
    };
  }
}
