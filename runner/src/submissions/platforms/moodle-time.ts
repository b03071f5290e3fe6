/** Reads the times in Moodle's worksheet, whose words and order depend on the teacher's language. */
import { memo } from '../../storage/memo.ts';
import { folded } from '../roster/titles.ts';

const LANGUAGES = `en de fr es ca gl eu pt it nl sv da nb fi et lv lt pl cs sk sl hr sr sr-Latn hu ro bg ru uk el tr he
  ar fa hi id ms vi ko ja zh`.split(/\s+/);
const MAX_LENGTH = 100;
const CLOCK = /^(.*)(?<![\d.:])(\d\d?)[:.h](\d\d)(?::\d\d)?(?![\d.:]*\d)(.*)$/;
/** A language that sets no format gets English's, with its 12 hours, though it may have no word for "PM". */
const ENGLISH_ORDER = /^[^,\d]+, \d+ [^\s\d]+ \d{4}, [\d:]+$/;
/** Words beside a time that say nothing of the half of the day. */
const NO_PERIOD = /^(uhr|uur|h|à|às|las?|um|om|klo?|в|о|.*(星期|周|週).|.요일)?\.?$/i;
const NUMERIC_DATES = [
  /(?<year>\d{4})\s*[-/.年년]\s*(?<month>\d\d?)\s*[-/.月월]\s*(?<day>\d\d?)(?!\d)/,
  /(?<!\d)(?<day>\d\d?)\.\s*(?<month>\d\d?)\.\s*(?<year>\d{4})/,
  /(?<!\d)(?<day>\d\d?) (?=tháng|\d+[月월])(?:tháng )?(?<month>\d\d?)[月월]?,? (?:năm )?(?<year>\d{4})/i,
];

interface Vocabulary {
  /** The months that a word may name, from 1, each with the language in which it does. */
  months: Map<string, { month: number; language: string }[]>;
  /** The hours that a word such as "PM" may add. */
  periods: Map<string, Set<number>>;
}

function partOf(format: Intl.DateTimeFormat, time: number, type: string): string {
  return folded(format.formatToParts(time).find((part) => part.type === type)?.value ?? '');
}

function formatOf(language: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat(language, { ...options, timeZone: 'UTC', calendar: 'gregory' });
}

function vocabularyOf(languages: string[]): Vocabulary {
  const { months, periods }: Vocabulary = { months: new Map(), periods: new Map() };
  for (const language of languages) {
    // Many languages decline a month's name beside a day.
    const dated = formatOf(language, { month: 'long', day: 'numeric', hour: 'numeric', hour12: true });
    for (const format of [dated, formatOf(language, { month: 'long' })])
      for (let month = 1; month <= 12; month++) {
        const word = partOf(format, Date.UTC(2001, month - 1), 'month');
        if (/^\D+$/.test(word)) memo(months, word, () => []).push({ month, language });
      }
    for (const hours of [0, 12])
      memo(periods, partOf(dated, Date.UTC(2001, 0, 1, hours + 9), 'dayPeriod'), () => new Set()).add(hours);
  }
  periods.delete('');
  // Some versions of Node give English's words for Korean.
  periods.set(folded('오전'), new Set([0])).set(folded('오후'), new Set([12]));
  return { months, periods };
}

function dayOf(year: number, month: number, day: number): number | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  // Other calendars count other years.
  const isReal = year >= 2000 && year < 2200 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return isReal ? date.getTime() : undefined;
}

function dateIn(text: string, { months }: Vocabulary): number | undefined {
  const numeric = NUMERIC_DATES.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  if (numeric) return dayOf(Number(numeric.year), Number(numeric.month), Number(numeric.day));
  const [day, year, ...others] = (text.match(/\d+/g) ?? []).map(Number).sort((a, b) => a - b);
  if (others.length > 0) return undefined;
  const dates = (text.match(/[\p{L}\p{M}]+/gu) ?? [])
    .flatMap((word) => months.get(folded(word)) ?? [])
    .map(({ month, language }) => ({ date: dayOf(year, month, day), language }));
  const sole = (some: typeof dates): number | undefined =>
    new Set(some.map(({ date }) => date)).size === 1 ? some[0].date : undefined;
  // "Listopad" is October in Croatian and November in Czech, so the day of the week decides.
  const fitsWeekday = ({ date, language }: (typeof dates)[number]): boolean =>
    date !== undefined && folded(text).includes(partOf(formatOf(language, { weekday: 'long' }), date, 'weekday'));
  return sole(dates) ?? sole(dates.filter(fitsWeekday));
}

function readingOf(text: string, has24Hours: boolean, vocabulary: Vocabulary): number | undefined {
  const [, before, hours, minutes, after] = CLOCK.exec(text) ?? [];
  const date = hours === undefined ? undefined : dateIn(`${before} ${after}`, vocabulary);
  if (date === undefined || Number(hours) > 23 || Number(minutes) > 59) return undefined;
  const at = (hour: number): number => date + (60 * hour + Number(minutes)) * 60_000;
  if (isOf24Hours(text)) return at(Number(hours));
  const lastWord = /([上下]午|午[前後])\s*$/.exec(before) ?? /[\p{L}.]*\s*$/u.exec(before);
  const [leading, trailing] = [folded(lastWord?.[0] ?? ''), folded(after)];
  const period = vocabulary.periods.get(trailing) ?? vocabulary.periods.get(leading);
  if (period) return period.size === 1 ? at((Number(hours) % 12) + [...period][0]) : undefined;
  // A word that is not known may be one for "PM".
  const isPlain =
    [lastWord?.[0] ?? '', after].every((word) => NO_PERIOD.test(word.trim())) && !ENGLISH_ORDER.test(text);
  return has24Hours || isPlain ? at(Number(hours)) : undefined;
}

function isOf24Hours(text: string): boolean {
  const hour = Number(CLOCK.exec(text)?.[2]);
  return hour === 0 || hour > 12;
}

/**
 * Makes a reader for the cells of one column. It gives the start of the minute that a cell shows, read as UTC, or
 * undefined where that is not certain.
 */
export function timeReader(column: string[]): (text: string) => number | undefined {
  const has24Hours = column.some(isOf24Hours);
  const vocabulary = vocabularyOf(LANGUAGES);
  return (text) => (text.length > MAX_LENGTH ? undefined : readingOf(text.normalize('NFKC'), has24Hours, vocabulary));
}
