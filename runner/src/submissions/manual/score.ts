/** A mark as a person types it into a spreadsheet. */

const NUMBER = String.raw`(\d+(?:[.,]\d*)?(?:E[-+]\d+)?|[.,]\d+)`;
const SCORE = new RegExp(String.raw`^\+?${NUMBER} ?(?:(%)|(?:/|out of) ?${NUMBER})?$`, 'i');
const DATE = /^\d+[-./] ?\d+[-./] ?\d+|^\d+-\d+$|^\d+[-./ ]+\p{L}{3,4}\.?$|^\p{L}{3,4}\.?[-/ ]\d+$|\d ?[월月]/u;
const THOUSANDS = /^[1-9]\d{0,2}[.,]\d{3}$/;

function numberOf(text: string): number {
  return Number(text.replace(',', '.'));
}

/** The mark, or else why it cannot be read. */
export function scoreOf(cell: string, worth: number): number | string {
  const text = cell.normalize('NFKC').replace(/\s+/g, ' ');
  const [, number, percent, outOf] = SCORE.exec(text) ?? [];
  if (number === undefined) {
    if (/^[-−] ?[\d.,]+$/.test(text)) return 'is below 0; give the mark, not what is taken off';
    if (DATE.test(text)) return 'looks like a date, which a spreadsheet may have made of it; type the number again';
    return `is not a mark; expected a number from 0 to ${worth}, or a blank`;
  }
  if (outOf !== undefined && numberOf(outOf) !== worth) return `is not out of ${worth}; type the number alone`;
  const whole = Number(number.replace(/[.,]/, ''));
  if (THOUSANDS.test(number) && !percent && whole <= worth)
    return `may be ${whole} or ${numberOf(number)}; type it with no thousands separator and at most two decimals`;
  const score = percent ? (numberOf(number) / 100) * worth : numberOf(number);
  return score > worth ? `is more than the ${worth} that the column is worth` : score;
}
