/** The date in a name of Brightspace's download, which follows the teacher's settings and has lost its colon. */

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const DAYS = [
  /^(?<month>[a-z]+)\.? (?<day>\d\d?),? (?<year>\d{4})$/,
  /^(?<day>\d\d?) (?<month>[a-z]+)\.?,? (?<year>\d{4})$/,
  /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)$/,
];
const DAY_AND_TIME = /^(.+?),? (\d\d?)[:_]?([0-5]\d)(?: ?([ap])\.? ?m\.?)?$/;

/** What the clock showed, read as UTC. Undefined unless the month is in English or the year comes first. */
export function readingOf(text: string): number | undefined {
  const [, date = '', hours, minutes, half] = DAY_AND_TIME.exec(text.toLowerCase().replace(/\s+/g, ' ')) ?? [];
  const { year, month, day } = DAYS.map((form) => form.exec(date)?.groups).find(Boolean) ?? {};
  if (!year || Number(hours) > (half ? 12 : 23)) return undefined;
  const index = MONTHS.findIndex(
    (name, at) => Number(month) === at + 1 || (month.length > 2 && name.startsWith(month)),
  );
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const time = Date.UTC(Number(year), index, Number(day), hour, Number(minutes));
  return new Date(time).getUTCMonth() === index ? time : undefined;
}
