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
}

export const DEFAULT_RULES: ClassRules = { worth: [], manual: [], zone: 'UTC', late: null };

type Row = Pick<Assignment, 'id' | 'title' | 'opensAt' | 'deadline'> & { problems: string; rules: string };

export class Assignments {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  /** In the order in which they open. */
  all(): Assignment[] {
    return this.database
      .all<Row>(
        'SELECT id, title, problems, opens_at AS opensAt, deadline, rules FROM assignments ORDER BY opens_at, id',
      )
      .map(({ rules, ...row }) => ({
        ...row,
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
    return (problem) => {
      const own = all.filter(({ problems }) => problems.includes(problem));
      return own.length === 0 ? practice : own.some(({ opensAt }) => opensAt <= now);
    };
  }
}
