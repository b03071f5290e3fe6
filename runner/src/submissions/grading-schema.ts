/** The keys of grading.yaml and of an assignment's file. */
import * as z from 'zod';
import { DAY, isZone, MINUTE } from '../marks/clock.ts';
import { byName, expecting, listOf, mapping, numberWithin, text } from '../problems/fields.ts';

/** A time as it was typed: what the clock shows, read as UTC, and its offset if it has one. */
export interface TypedTime {
  reading: number;
  offset?: string;
}

/** A schema for text that `read` turns into a value. `read` returns undefined to refuse the text. */
function parsed<Value>(what: string, read: (typed: string) => Value | undefined): z.ZodType<Value> {
  return text.transform((input, context) => {
    const value = read(input.trim());
    if (value === undefined) context.addIssue({ code: 'custom', message: expecting(what).error({ input }) });
    return value as Value;
  });
}

const percentage = parsed('a share from 0% to 100%, such as 10%', (typed) => {
  const value = Number(/^(\d+(?:\.\d+)?)\s*%$/.exec(typed)?.[1] ?? (typed === '0' ? 0 : undefined));
  return value <= 100 ? value : undefined;
});

const TIME = /^(\d{4}-\d\d-\d\d)(?:(?:\s+|T)(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)?\s*(?:(Z|UTC)|([-+]\d\d):?(\d\d)?)?)?$/i;

/** A time that is given to the day, the minute or the second stands for the `start` or the `end` of it. */
export function readTime(typed: string, side: 'start' | 'end' = 'end'): TypedTime | undefined {
  const rest = side === 'end' ? ['23', '59', '59', '.999'] : ['00', '00', '00', ''];
  const [, day, hour = rest[0], minute = rest[1], second = rest[2], fraction = rest[3], utc, hours, minutes = '00'] =
    TIME.exec(typed) ?? [];
  const time = new Date(`${day}T${hour.padStart(2, '0')}:${minute}:${second}${fraction}Z`);
  const offset = utc ? '+00:00' : hours && `${hours}:${minutes}`;
  return time.toJSON()?.startsWith(day) && (!offset || isZone(offset))
    ? { reading: time.getTime(), offset }
    : undefined;
}

const UNITS: [RegExp, number][] = [
  [/^s(ec(ond)?s?)?$/, 1000],
  [/^m(in(ute)?s?)?$/, MINUTE],
  [/^h(rs?|ours?)?$/, 60 * MINUTE],
  [/^d(ays?)?$/, DAY],
  [/^w(eeks?)?$/, 7 * DAY],
];

function readDuration(typed: string): number | undefined {
  if (typed === '0') return 0;
  const parts = [...typed.toLowerCase().matchAll(/(\d+(?:\.\d+)?)\s*([a-z]+)\s*/gy)];
  const sum = parts.reduce(
    (ms, [, count, unit]) => ms + Number(count) * Number(UNITS.find(([name]) => name.test(unit))?.[1]),
    0,
  );
  return parts.map(([part]) => part).join('').length === typed.length && typed && sum >= 0 ? sum : undefined;
}

const A_TIME = 'a time such as 2026-03-01 23:59, or 2026-03-01T23:59:00+09:00';
const time = parsed(A_TIME, readTime);
/** Work is never made late by what its time leaves out. */
const arrival = parsed(A_TIME, (typed) => readTime(typed, 'start'));

/** A score with a sign is refused, because "+5" looks like a change to the mark and a score replaces it. */
const wholeScore = z.preprocess(
  (value, context) => {
    const typed = String(value).normalize('NFKC').trim();
    if (/^[-+−–]\s*[\d.]/.test(typed))
      context.addIssue({
        code: 'custom',
        message: `a score replaces the mark, so "${typed}" cannot add to it or take from it: write the score that should count, without a sign, or use adjust`,
      });
    return value;
  },
  numberWithin(0, 1e9),
);

/** Word processors turn a minus into a dash. */
const change = z.preprocess(
  (value) => (typeof value === 'string' ? value.replace(/^[−–]/, '-') : value),
  numberWithin(-1e9, 1e9),
);

/** An optional section. It may also be empty, as it is when all its lines are commented out. */
function section<Schema extends z.ZodType>(schema: Schema): z.ZodPreprocess<z.ZodOptional<Schema>> {
  return z.preprocess((value) => (value === '' || value === null ? undefined : value), schema.optional());
}

/** The keys that decide marks. */
export const rulesSchema = mapping({
  problems: section(
    z.union(
      [byName(section(numberWithin(0, 1e9)), 'a mapping from problems to their worth'), listOf(text, 'a list')],
      expecting('a list of problems, or a mapping from problems to what each is worth'),
    ),
  ).describe('The problems that count: a list, or what each is worth.'),
  manual: section(byName(numberWithin(0, 1e9), 'a mapping from columns to what each is worth')).describe(
    'Columns that a person marks, and what each is worth.',
  ),
  timezone: section(
    parsed('a zone such as Asia/Seoul or +09:00', (typed) => (isZone(typed) ? typed : undefined)),
  ).describe('The zone of times that name none, and of the calendar that counts late days.'),
  late: section(
    mapping({
      due: time.optional().describe('Work after this time is late.'),
      grace: parsed('a length of time such as 10m or 1h', readDuration)
        .optional()
        .describe('Work within this long after the deadline is on time.'),
      penalty: percentage.optional().describe('The share of its mark that late work loses, such as 10%.'),
      perDay: percentage.optional().describe('The share that it loses for each day begun, beside the penalty.'),
      until: parsed('a length of time such as 3d, or a time', (typed) => readDuration(typed) ?? readTime(typed))
        .optional()
        .describe('Later work gets 0.'),
      authors: section(byName(percentage, 'a mapping from authors to penalties')).describe(
        'Penalties for these authors, in place of every other late rule; 0% waives one.',
      ),
      handedIn: section(byName(arrival, 'a mapping from authors to times')).describe(
        'When these authors handed in their work, in place of what the download says.',
      ),
    }),
  ),
  extensions: section(byName(time, 'a mapping from authors to deadlines')).describe(
    'By author or team: a later deadline.',
  ),
  teams: section(byName(listOf(text, 'a list of members'), 'a mapping from teams to their members')).describe(
    'Work by a team or any member counts for all its members.',
  ),
  overrides: section(
    byName(
      byName(
        mapping({
          score: wholeScore.optional().describe('The mark that counts.'),
          adjust: change.optional().describe('Points to add or take off, after penalties.'),
          comment: text.optional(),
        }),
        'a mapping from problems to a score, an adjustment or a comment',
      ),
      'a mapping from authors to their overrides',
    ),
  ).describe('By author or team, and by problem or manual column: a change to the mark, and why.'),
});

export type RuleSettings = z.output<typeof rulesSchema>;

export const gradingSchema = mapping({
  title: text.optional().describe('What reports call the assignment.'),
  column: text.optional().describe('Which of the roster’s assignments takes the marks, as --column does.'),
  ...rulesSchema.shape,
  matches: section(
    byName(
      z.union(
        [
          mapping({ author: text.optional(), problem: text.optional(), language: text.optional() }),
          text.transform((problem): { author?: string; problem?: string; language?: string } => ({ problem })),
        ],
        expecting('a problem’s id, "ignore", or a mapping with author, problem or language'),
      ),
      'a mapping from paths to what they are',
    ),
  ).describe('By a path in the download, or a glob: its problem, "ignore", or its author, problem and language.'),
});
