import { caseless } from './accounts.ts';
import type { Database } from './database.ts';

/** SQLite knows only ASCII's cases. */
function fillCaselessNames(database: Database): void {
  for (const { id, name } of database.all<{ id: number; name: string }>('SELECT id, name FROM users'))
    database.run('UPDATE users SET caseless_name = ? WHERE id = ?', caseless(name), id);
}

/** A migration's number is its position. Never edit one that has been released: add another at the end. */
export const MIGRATIONS: (string | ((database: Database) => void))[] = [
  `
  CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    full_name TEXT NOT NULL,
    teacher INTEGER NOT NULL,
    password_hash TEXT NOT NULL
  );
  CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users,
    expires_at INTEGER -- null for an API token
  );
  CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    problems TEXT NOT NULL, -- a JSON list of ids
    opens_at INTEGER NOT NULL,
    deadline INTEGER
  );
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE submissions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users,
    problem TEXT NOT NULL,
    language TEXT NOT NULL,
    trial INTEGER NOT NULL,
    received_at INTEGER NOT NULL,
    round INTEGER NOT NULL DEFAULT 0, -- raised by each rejudge
    done INTEGER NOT NULL DEFAULT 0,
    verdict TEXT,
    score REAL,
    max_score REAL,
    content TEXT NOT NULL, -- JSON: the source, and a trial's input
    result TEXT -- JSON
  );
  CREATE INDEX submissions_by_user ON submissions (user_id, problem);
  CREATE INDEX submissions_waiting ON submissions (id) WHERE NOT done;
  `,
  `
  CREATE TABLE sources (
    submission_id INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
    content TEXT NOT NULL -- JSON: the source, and a trial's input
  );
  CREATE TABLE rejudges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    problem TEXT NOT NULL,
    state TEXT NOT NULL, -- running, held, applied or stopped
    stamp TEXT, -- of the cases that it judges by
    last_submission INTEGER NOT NULL, -- later ones are no part of it
    started_at INTEGER NOT NULL,
    message TEXT NOT NULL DEFAULT ''
  );
  CREATE TABLE judgings (
    submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    round INTEGER NOT NULL, -- 0, or the id of a rejudge
    verdict TEXT NOT NULL,
    score REAL,
    max_score REAL,
    stamp TEXT, -- of the cases and settings, where they are known
    was_verdict TEXT, -- with the next two, the judging that stood before, if it differs
    was_score REAL,
    was_max_score REAL,
    PRIMARY KEY (submission_id, round)
  ) WITHOUT ROWID;
  CREATE INDEX judgings_by_rejudge ON judgings (round, submission_id, was_verdict, verdict) WHERE round > 0;
  CREATE TABLE results (
    submission_id INTEGER NOT NULL,
    round INTEGER NOT NULL,
    result TEXT NOT NULL, -- JSON
    PRIMARY KEY (submission_id, round),
    FOREIGN KEY (submission_id, round) REFERENCES judgings ON DELETE CASCADE
  );
  INSERT INTO sources SELECT id, content FROM submissions;
  INSERT INTO judgings (submission_id, round, verdict, score, max_score)
    SELECT id, 0, verdict, score, max_score FROM submissions WHERE verdict IS NOT NULL;
  INSERT INTO results SELECT id, 0, result FROM submissions WHERE verdict IS NOT NULL;
  -- A rejudge that was under way starts again.
  INSERT INTO rejudges (problem, state, last_submission, started_at)
    SELECT DISTINCT problem, 'running', (SELECT max(id) FROM submissions), unixepoch() * 1000
    FROM submissions WHERE NOT done AND verdict IS NOT NULL;
  UPDATE submissions SET done = verdict IS NOT NULL, content = '', result = NULL;
  ALTER TABLE submissions DROP COLUMN content;
  ALTER TABLE submissions DROP COLUMN max_score;
  ALTER TABLE submissions DROP COLUMN score;
  ALTER TABLE submissions DROP COLUMN verdict;
  ALTER TABLE submissions DROP COLUMN round;
  ALTER TABLE submissions DROP COLUMN result;
  DROP INDEX submissions_by_user;
  CREATE INDEX submissions_by_user ON submissions (user_id, problem, id, trial, received_at, done, language);
  CREATE INDEX submissions_by_problem ON submissions (problem, id, user_id, trial, received_at, done, language);
  `,
  `
  ALTER TABLE assignments ADD COLUMN rules TEXT NOT NULL DEFAULT '{}'; -- JSON: the rules that name no student
  CREATE TABLE extensions (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users,
    deadline INTEGER NOT NULL,
    PRIMARY KEY (assignment_id, user_id)
  );
  CREATE TABLE fixed_penalties (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users,
    penalty REAL NOT NULL, -- a percentage
    PRIMARY KEY (assignment_id, user_id)
  );
  CREATE TABLE team_members (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users,
    team TEXT NOT NULL,
    PRIMARY KEY (assignment_id, user_id)
  );
  CREATE INDEX team_members_by_team ON team_members (assignment_id, team);
  CREATE TABLE overrides (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users,
    "column" TEXT NOT NULL, -- a problem's id, or a manual column's name
    score REAL,
    adjust REAL,
    comment TEXT,
    PRIMARY KEY (assignment_id, user_id, "column")
  );
  `,
  `
  ALTER TABLE users ADD COLUMN disabled INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE users ADD COLUMN caseless_name TEXT;
  CREATE INDEX users_by_caseless_name ON users (caseless_name);
  CREATE INDEX tokens_by_user ON tokens (user_id);
  CREATE TABLE identifiers (
    kind TEXT NOT NULL,
    value TEXT NOT NULL,
    user_id INTEGER REFERENCES users, -- null if the teacher said that it is nobody's
    settled INTEGER NOT NULL, -- whether the teacher said so by hand
    PRIMARY KEY (kind, value)
  );
  CREATE INDEX identifiers_by_user ON identifiers (user_id);
  `,
  fillCaselessNames,
  `
  CREATE TABLE manual_marks (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users,
    "column" TEXT NOT NULL,
    score REAL,
    comment TEXT NOT NULL,
    PRIMARY KEY (assignment_id, user_id, "column")
  );
  CREATE TABLE line_comments (
    submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    file INTEGER NOT NULL, -- its position in the submission
    line INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (submission_id, assignment_id, file, line)
  );
  CREATE TABLE seen_work (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users,
    submissions TEXT NOT NULL, -- JSON: their ids
    PRIMARY KEY (assignment_id, user_id)
  );
  CREATE TABLE releases (assignment_id INTEGER PRIMARY KEY REFERENCES assignments ON DELETE CASCADE);
  `,
  `
  -- Browsers know an account by this, because a name can change, and a name or an id can pass to someone else.
  ALTER TABLE users ADD COLUMN browser_key TEXT;
  UPDATE users SET browser_key = hex(randomblob(12));
  CREATE TRIGGER users_get_browser_key AFTER INSERT ON users BEGIN
    UPDATE users SET browser_key = hex(randomblob(12)) WHERE id = new.id;
  END;
  `,
  `
  CREATE TABLE searches (
    submission_id INTEGER NOT NULL,
    round INTEGER NOT NULL,
    found TEXT NOT NULL, -- JSON: the counterexample, or a note
    PRIMARY KEY (submission_id, round),
    FOREIGN KEY (submission_id, round) REFERENCES judgings ON DELETE CASCADE
  );
  `,
  `
  -- Version 0.1.0 counted work from before an assignment's opening, and an upgrade must not take those marks away.
  ALTER TABLE assignments ADD COLUMN counts_early_work INTEGER NOT NULL DEFAULT 0;
  UPDATE assignments SET counts_early_work = 1;
  `,
];
