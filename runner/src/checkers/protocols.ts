/** How checker and interactor programs are called, and what their ends mean. */
import { join } from 'node:path';
import type { Ruling } from '../model/authoring.ts';
import { JudgeError } from '../model/errors.ts';
import type { FullScore, ProtocolName } from '../model/problem.ts';
import { isFile, readRegularFile } from '../storage/files.ts';

export interface Files {
  input: string;
  /** A checker reads it. A testlib interactor writes it, for the checker. */
  output: string;
  answer: string;
  /** An empty folder for this call. */
  folder: string;
}

type Scored = Ruling & { rawScore?: number };

export interface Protocol {
  acceptCode: number;
  arguments(files: Files): string[];
  /** Undefined if the program ended in a way that the protocol does not know. A bad score is thrown. */
  ruling(exitCode: number, stderr: string, files: Files, fullScore: FullScore): Scored | undefined;
}

const TESTLIB_WRONG = [1, 2, 4, 8];
const TESTLIB_POINTS = 7;

/** Runtimes exit with 1 or 2 on an uncaught exception, which testlib would read as a wrong answer. */
const CRASH =
  /^(Traceback \(most recent call last\)|Exception in thread |Unhandled Exception|panic: |Node\.js v\d|\s+at .+:\d+:\d+\)?$)/m;

/** testlib's own line. The checker's debugging may come before it, and the solution's words after. */
const TESTLIB_STATUS = /^(ok|wrong answer|wrong output format|unexpected eof|FAIL|points|partially correct)( .*)?$/m;
const TESTLIB_REJECTION = /^(wrong|unexpected) /;

/** `source` says where the program gave the score. */
function withScore(source: string, score: string, fullScore: FullScore, message: string): Scored {
  const rawScore = score === '' ? Number.NaN : Number(score);
  const given = score === '' ? 'nothing' : JSON.stringify(score.slice(0, 40));
  if (fullScore === 'unbounded') {
    if (Number.isFinite(rawScore)) return { ok: true, rawScore, message };
    throw new JudgeError(`${source} must be a number, but is ${given}`);
  }
  const share = rawScore / fullScore;
  // Full marks such as 100/3 can only be printed rounded.
  const rounded = fullScore !== 1 && Math.abs(share - 1) < 1e-6 ? 1 : share;
  if (rounded >= 0 && rounded <= 1) return { ok: rounded === 1, score: rounded, rawScore, message };
  throw new JudgeError(`${source} must be a number from 0 to ${fullScore}, but is ${given}`);
}

const testlib: Protocol = {
  acceptCode: 0,
  arguments: ({ input, output, answer }) => [input, output, answer],
  ruling(exitCode, stderr, _files, fullScore) {
    const message = stderr.trim();
    const status = TESTLIB_STATUS.exec(message)?.[0] ?? '';
    // Read first, because the exit code of a partial result can collide with the others.
    const partial = /^partially correct \((\d+)\)/.exec(status);
    if (partial)
      return withScore('its partial score', partial[1], fullScore === 'unbounded' ? fullScore : 100, message);
    const points = /^points (\S+)/.exec(status);
    if (points && [0, TESTLIB_POINTS].includes(exitCode)) return withScore('its points', points[1], fullScore, message);
    if (exitCode === 0)
      return fullScore === 'unbounded' ? withScore('its points', '', fullScore, message) : { ok: true };
    const crashed = !TESTLIB_REJECTION.test(status) && CRASH.test(message);
    return TESTLIB_WRONG.includes(exitCode) && !crashed ? { ok: false, message } : undefined;
  },
};

const kattis: Protocol = {
  acceptCode: 42,
  arguments: ({ input, answer, folder }) => [input, answer, `${folder}/`],
  ruling(exitCode, stderr, { folder }, fullScore) {
    const read = (name: string): string | undefined =>
      isFile(join(folder, name))
        ? readRegularFile(join(folder, name), 64 << 20)
            .toString()
            .trim()
        : undefined;
    const message = read('judgemessage.txt') || read('teammessage.txt') || stderr.trim();
    if (exitCode !== 42) return exitCode === 43 ? { ok: false, message } : undefined;
    // Only a case's last pass has a score.
    if (fullScore === 'unbounded' && !isFile(join(folder, 'nextpass.in')))
      return withScore('its score.txt', read('score.txt') ?? '', fullScore, message);
    const multiplier = read('score_multiplier.txt');
    const score = multiplier ?? read('score.txt');
    if (score === undefined) return { ok: true, ...(message && { message }) };
    if (multiplier === undefined) return { ...withScore('its score.txt', score, fullScore, message), ok: true };
    return { ok: true, score: withScore('its score_multiplier.txt', score, 1, message).score, message };
  },
};

export const PROTOCOLS: Record<ProtocolName, Protocol> = { testlib, kattis };
