import type { LateRule } from '../../marks/rules.ts';
import type { Database } from './database.ts';

/** A problem's id or a manual column's name, and what it is worth. */
export interface Worth {
  id: string;
  worth: number;
}

/** The rules that hold for the whole class. */
export interface ClassRules {
  /** A problem that is not listed is worth its own points. */
  worth: Worth[];
  manual: Worth[];
  /** The zone whose calendar counts late days. */
  zone: string;
  /** Without it, late work earns nothing. */
  late: Omit<LateRule, 'due' | 'zone'> | null;
}

export interface Assignment extends ClassRules {
  id: number;
  title: string;
  problems: string[];
  /** Milliseconds since 1970. */
  opensAt: number;
  deadline: number | null;
  /** Whether work from before the opening counts, as it does in an assignment that version 0.1.0 made. */
  countsEarlyWork?: boolean;
}

export const DEFAULT_RULES: ClassRules = { worth: [], manual: [], zone: 'UTC', late: null };

type Row = Pick<Assignment, 'id' | 'title' | 'opensAt' | 'deadline'> & {
  problems: string;
  rules: string;
  early: number;
};

export class Assignments {
  private readonly database: Database;
  private readonly hasFolder: (problem: string) => boolean;

  constructor(database: Database, hasFolder = (_: string): boolean => true) {
    this.database = database;
    this.hasFolder = hasFolder;
  }

  /** In the order in which they open. */
  all(): Assignment[] {
    return this.database
      .all<Row>(
        `SELECT id, title, problems, opens_at AS opensAt, deadline, rules, counts_early_work AS early
        FROM assignments ORDER BY opens_at, id`,
      )
      .map(({ rules, early, ...row }) => ({
        ...row,
        ...(early === 1 && { countsEarlyWork: true }),
        ...DEFAULT_RULES,
        ...JSON.parse(rules),
        problems: JSON.parse(row.problems),
      }));
  }

  /** Updates the assignment with this id, or adds one if no id is given. */
  save(assignment: Omit<Assignment, 'id'>, id?: number): number {
    const { title, problems, opensAt, deadline, worth, manual, zone, late } = assignment;
    const values = [title, JSON.stringify(problems), opensAt, deadline, JSON.stringify({ worth, manual, zone, late })];
    const columns = '(title, problems, opens_at, deadline, rules)';
    if (id === undefined)
      return this.database.run(`INSERT INTO assignments ${columns} VALUES (?, ?, ?, ?, ?)`, ...values).id;
    this.database.run(`UPDATE assignments SET ${columns} = (?, ?, ?, ?, ?) WHERE id = ?`, ...values, id);
    return id;
  }

  remove(id: number): void {
    this.database.run('DELETE FROM assignments WHERE id = ?', id);
  }

  /** The ids of the problems that have submissions, or are in an assignment. */
  problemsInUse(): string[] {
    const submitted = this.database.all<{ problem: string }>(
      'SELECT DISTINCT problem FROM submissions WHERE NOT trial',
    );
    return [
      ...new Set([...this.all().flatMap(({ problems }) => problems), ...submitted.map(({ problem }) => problem)]),
    ];
  }

  /** Returns how many submissions moved. Where both problems have a worth or an override, that of `to` stays. */
  moveProblem(from: string, to: string): number {
    const { database } = this;
    const moved = (id: string): string => (id === from ? to : id);
    return database.transaction(() => {
      for (const assignment of this.all().filter(({ problems }) => problems.includes(from))) {
        const hasOwn = assignment.worth.some(({ id }) => id === to);
        const worth = assignment.worth.flatMap((own) =>
          hasOwn && own.id === from ? [] : { ...own, id: moved(own.id) },
        );
        this.save({ ...assignment, problems: [...new Set(assignment.problems.map(moved))], worth }, assignment.id);
        const overrides = 'UPDATE OR IGNORE overrides SET "column" = ? WHERE assignment_id = ? AND "column" = ?';
        database.run(overrides, to, assignment.id, from);
      }
      // A rejudge of either problem would leave out the other's submissions.
      database.run("UPDATE rejudges SET state = 'stopped' WHERE problem IN (?, ?) AND state <> 'applied'", from, to);
      return database.run('UPDATE submissions SET problem = ? WHERE problem = ? AND NOT trial', to, from).changes;
    });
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

  /** Tells which problems students may see now. */
  openProblems(): (problem: string) => boolean {
    const [all, now, practice] = [this.all(), Date.now(), this.practice];
    // If a hidden problem's folder is gone, any problem that nobody has submitted to may be it under a new name.
    const mayBeRenamed = all.some(({ opensAt, problems }) => opensAt > now && !problems.every(this.hasFolder));
    const isFamiliar = (problem: string): boolean =>
      this.database.all('SELECT 1 FROM submissions WHERE problem = ? AND NOT trial LIMIT 1', problem).length > 0;
    return (problem) => {
      const own = all.filter(({ problems }) => problems.includes(problem));
      return own.length === 0
        ? practice && (!mayBeRenamed || isFamiliar(problem))
        : own.some(({ opensAt }) => opensAt <= now);
    };
  }
}
