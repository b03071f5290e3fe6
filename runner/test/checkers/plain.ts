/** The comparisons as the manual words them, with no thought for speed. The fast ones are checked against these. */
const SPACE = /[ \t\n\v\f\r]+/;
const NUMBER = /^([-+]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d+))?$/i;

function fraction(text) {
  const [, sign, whole, places, power = '0'] = NUMBER.exec(text);
  const exponent = Number(power) - places.length;
  const digits = BigInt(sign + whole + places);
  return exponent >= 0 ? [digits * 10n ** BigInt(exponent), 1n] : [digits, 10n ** BigInt(-exponent)];
}

const abs = (value) => (value < 0n ? -value : value);

function isClose(actual, expected, tolerance) {
  const [[a, aUnder], [e, eUnder]] = [fraction(actual), fraction(expected)];
  const [error, errorUnder] = [abs(a * eUnder - e * aUnder), aUnder * eUnder];
  const [[limit, limitUnder], [share, shareUnder]] = [
    fraction(String(tolerance.absolute)),
    fraction(String(tolerance.relative)),
  ];
  return error * limitUnder <= limit * errorUnder || error * shareUnder * eUnder <= share * abs(e) * errorUnder;
}

export function plainlyMatches(output, answer, { type, ignoreCase, tolerance }) {
  const fold = (text) => (ignoreCase ? text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : text);
  const [actual, expected] = [fold(output), fold(answer)];
  if (type === 'exact') return actual === expected;
  if (type === 'lines') {
    const trimmed = (text) =>
      text
        .split('\n')
        .map((line) => line.replace(/[ \t\v\f\r]+$/, ''))
        .join('\n')
        .replace(/\n+$/, '');
    return trimmed(actual) === trimmed(expected);
  }
  const [got, wanted] = [actual, expected].map((text) => text.split(SPACE).filter(Boolean));
  const same = (token, at) =>
    tolerance && NUMBER.test(token) ? NUMBER.test(got[at]) && isClose(got[at], token, tolerance) : got[at] === token;
  return got.length === wanted.length && wanted.every(same);
}
