import { groupBy } from '../../model/lists.ts';
import { folded } from '../roster/titles.ts';
import type { Sheet } from './platform.ts';

/** `<name>[_LATE]_<user>_<attachment>_<file>`. A text entry or a link has no attachment. */
const UPLOAD =
  /^(\P{Lu}*?)_?((?<![^_])(?:LATE|late)_)?(?<![^_])((?!^)\d+|anon_[a-zA-Z\d]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/u;
/** Canvas joins up a number in the middle of a name, but leaves one at its end, as in `team_3`. */
const NUMBERED_NAME = /^(\P{Lu}+?_\d+)_(LATE_|late_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/u;
/** `<name><user>_question_<question>_<attachment>_<file>`, with nothing between the name and the user. */
const QUIZ_UPLOAD = /^((?:(?!_\d+_\d|_LATE_)[-a-z\d_])*?)(\d+)_question_\d+_(\d+)_(.+)$/s;
/** Canvas numbers attachments in turn, so those of one assignment differ by less than this factor. */
const ATTACHMENT_SPREAD = 4;
const MAX_GROUP_NUMBER = 99;

export interface Reading {
  name: string;
  user: string;
  /** Absent for a quiz, whose download does not say. */
  late?: boolean;
  /** Absent for a text entry or a link. */
  attachment?: number;
  file: string;
}

export interface Upload extends Reading {
  /** The other user whose work it may be, if nothing decides between the two readings. */
  rival?: string;
}

function readingBy(pattern: RegExp, top: string): Reading | undefined {
  const [, name, late, user, attachment, file, entry] = pattern.exec(top) ?? [];
  if (!user || (!name && !user.startsWith('anon'))) return undefined;
  return {
    name: name || user,
    user,
    late: !!late,
    attachment: file ? Number(attachment) : undefined,
    file: file ?? entry,
  };
}

/**
 * Splits a quiz upload's name from its user id. A name may end in digits, as `student1` does, which only the roster
 * shows.
 */
function quizReading(top: string, names: Map<string, string>): Reading | undefined {
  const [, letters, digits, attachment, file] = QUIZ_UPLOAD.exec(top) ?? [];
  if (!file) return undefined;
  const cuts = Array.from(digits, (_, at) => ({ name: letters + digits.slice(0, at), user: digits.slice(at) }));
  const asInQuiz = (name = ''): string => name.toLowerCase().replace(/[^a-z\d]/g, '');
  const { name, user } =
    cuts.find((cut) => names.has(cut.user) && asInQuiz(names.get(cut.user)) === asInQuiz(cut.name)) ?? cuts[0];
  return { name: /[a-z]/.test(name) ? name : user, user, attachment: Number(attachment), file };
}

/** The ways in which a file's name can be read, the usual one first. */
export function readingsOf(top: string, names: Map<string, string>): Reading[] | undefined {
  const quiz = quizReading(top, names);
  if (quiz) return [quiz];
  const [usual, numbered] = [readingBy(UPLOAD, top), readingBy(NUMBERED_NAME, top)];
  // Any file's name may start with numbers, so an author's name that is only a number counts only if the export has
  // that user.
  if (!usual || (/^\d+$/.test(usual.name) && !names.has(usual.user))) return undefined;
  return numbered?.name === `${usual.name}_${usual.user}` && !usual.late ? [usual, numbered] : [usual];
}

export function namesById(sheet: Sheet | undefined): Map<string, string> {
  return new Map(sheet?.students.map(({ id, name }) => [id, name]));
}

/**
 * `team_3_101_9001_sum.py` is user 101's `sum.py`, for the group `team_3`, or user 3's `9001_sum.py`. `names` are those
 * in the gradebook's export, if there is one.
 */
export function chooseReadings(all: Map<string, Reading[]>, names: Map<string, string>): Map<string, Upload> {
  const sure = [...all.values()].flatMap((readings) => (readings.length === 1 ? readings : []));
  const sureOwners = new Set(sure.map(({ name, user }) => `${name}/${user}`));
  const attachments = sure.flatMap(({ attachment }) => attachment ?? []).sort((a, b) => a - b);
  const typical = attachments.at(attachments.length >> 1);
  const attachmentKey = ({ user, attachment }: Reading): string => `${user}/${attachment}`;
  const holders = groupBy([...all.values()].flat(), attachmentKey);

  // The strongest evidence comes first.
  const tests: ((reading: Reading) => boolean)[] = [
    ({ name, user }) => folded(name) === folded(names.get(user) ?? ''),
    ({ name, user }) => sureOwners.has(`${name}/${user}`),
    (reading) => holders.get(attachmentKey(reading))?.length === 1,
    ({ attachment }) =>
      !attachment || !typical || Math.max(attachment / typical, typical / attachment) < ATTACHMENT_SPREAD,
    ({ user }) => names.has(user) && Number(user) > MAX_GROUP_NUMBER,
    // A Canvas site has more files than people, so an attachment's id is larger than a user's.
    ({ attachment, user }) => !attachment || attachment > Number(user),
  ];
  const choose = ([usual, numbered]: Reading[]): Upload => {
    if (!numbered) return usual;
    const deciding = tests.find((test) => test(usual) !== test(numbered));
    if (deciding) return deciding(usual) ? usual : numbered;
    const [likely, other] = Number(usual.user) <= MAX_GROUP_NUMBER ? [numbered, usual] : [usual, numbered];
    // If the export has the user of the group's reading, that settles it: the other reading's name is no student's.
    return likely === numbered && names.has(likely.user) ? likely : { ...likely, rival: other.user };
  };
  return new Map([...all].map(([top, readings]) => [top, choose(readings)]));
}
