/** A migration's number is its position. Never edit one that has been released: add another at the end. */
export const MIGRATIONS: string[] = [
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
];
