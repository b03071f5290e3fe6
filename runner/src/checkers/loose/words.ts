/** Where words and numbers begin and end in running text. The patterns are for the `u` flag, and look only so far. */

/** These have no spaces between words, so each of their letters may begin or end one. */
const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan']
  .map((script) => `\\p{scx=${script}}`)
  .join('');
const HANGUL = '\\p{sc=Hangul}';
const LETTER = `(?:(?![${UNSPACED}${HANGUL}])[\\p{L}\\p{M}])`;
const WORD_PART = `(?:${LETTER}|[\\p{Nd}_])`;

/** Before a sign. After a word it is a hyphen, as in 3-7 or 2026-03-01, and after two dashes part of a rule. */
export const BEFORE_SIGN = `(?<!${WORD_PART}|%|--)`;
/** Before the point of .5, which is otherwise a full stop. */
export const BEFORE_POINT = `(?<!${WORD_PART}|\\.)`;
/** Before a number such as 1,234. In brackets, or after another number and a comma, it is a list. */
export const BEFORE_THOUSANDS = String.raw`(?<![\d\[\{]|\d[.,]|[\[\{]-)`;
export const THOUSANDS = String.raw`(?:,\d{3}){1,20}(?!,?\d)`;

const INSIDE = [
  `(?<=${WORD_PART})(?=${WORD_PART})`,
  String.raw`(?<=\p{L})(?=\p{M})`,
  String.raw`(?<=\d)(?=\.\d)|(?<=\d\.)(?=\d)`,
  String.raw`(?=\d)(?<=${BEFORE_POINT}\.)`,
  String.raw`(?=\p{Sc}?\.?\d)(?<=${BEFORE_SIGN}-\p{Sc}?)`,
  String.raw`(?<=\d[eE])(?=[-+]\d)|(?<=\d[eE][-+])(?=\d)`,
  String.raw`(?=${THOUSANDS})(?<=${BEFORE_THOUSANDS}[1-9]\d{0,2}(?:,\d{3}){0,19})`,
  String.raw`(?=\d{3}(?:,\d{3}){0,19}(?!,?\d))(?<=${BEFORE_THOUSANDS}[1-9]\d{0,2}(?:,\d{3}){0,19},)`,
].join('|');

const NO_END = new RegExp(INSIDE, 'uy');
/** A Korean word takes endings, so it may end anywhere; but 가능 does not begin inside 불가능. */
const NO_START = new RegExp(`${INSIDE}|(?<=${HANGUL})(?=${HANGUL})|(?<=\\d)(?=-\\d)`, 'uy');

function holdsAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/** Whether the text between two offsets is not part of a longer word or number. */
export function isWhole(text: string, start: number, end: number): boolean {
  return !holdsAt(NO_START, text, start) && !holdsAt(NO_END, text, end);
}
