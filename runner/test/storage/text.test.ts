import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText, encodeLike, normalizeCaseFile } from '../../src/storage/text.ts';

test.each([
  ['utf-8', '한글 é'],
  ['utf-16le', '한글 é'],
  ['utf-16be', '한글 é'],
  ['cp949', '한글'],
  ['cp949', '★ ㅋ'],
  ['cp949', '똠방각하'],
  ['gbk', '你好，世界'],
  ['gbk', '偶数'],
  ['shift_jis', 'こんにちは'],
  ['shift_jis', '髙橋 ①～'],
  ['windows-1250', 'Součet je 5'],
  ['windows-1250', 'Błąd'],
  ['windows-1252', 'Total: £5'],
  ['windows-1252', 'Müller é €'],
  ['windows-1252', 'Größe'],
  ['windows-1252', 'O’Brien Äpfel'],
])('a case file in %s reaches programs as UTF-8, and can be saved as it was', (encoding, line) => {
  const saved = iconv.encode(`1\r\n${line}\r\n`, encoding, { addBOM: true });
  const text = normalizeCaseFile(saved).toString();
  expect([text, encodeLike(saved, text)]).toEqual([`1\n${line}\n`, saved]);
});

test.each([[[0xff, 0, 13, 10, 1]], [[0xff, 2, 13, 10, 0x80]], [[0x61, 0, 0x62, 13, 10]]])(
  'the case file %j, which is in no encoding, is left alone',
  (bytes) => {
    expect([...normalizeCaseFile(Buffer.from(bytes))]).toEqual(bytes);
  },
);

test.each(['utf-16le', 'utf-16be'])('%s is read without a byte-order mark too', (encoding) => {
  expect(normalizeCaseFile(iconv.encode('3\r\n1 2 3\r\n', encoding)).toString()).toBe('3\n1 2 3\n');
});

test.each([
  ['cp949', '짝수', '홀수'],
  ['cp949', '짝수입니다', '홀수입니다'],
  ['gbk', '偶数', '奇数'],
  ['shift_jis', 'はい', 'いいえ'],
  ['windows-1252', 'bestätigt', 'ungültig'],
  ['windows-1250', 'sudé číslo', 'liché číslo'],
])('%s: an answer that repeats "%s" and "%s" is read, even after many numbers', (encoding, even, odd) => {
  for (const count of [2, 4, 30_000]) {
    const answers = Array.from({ length: count }, (_, at) => `${at}: ${at % 2 ? odd : even}\n`).join('');
    for (const text of [answers, '1 2 3\n'.repeat(50_000) + answers])
      expect(normalizeCaseFile(iconv.encode(text, encoding)).toString().slice(-60)).toBe(text.slice(-60));
  }
});

test.each(['// é 한글\n', '// plain\n'])('UTF-8 with a stray zero byte is still UTF-8: %j', (line) => {
  for (const count of [10, 30_000]) {
    const text = `${line.repeat(count)}\0`;
    expect(decodeText(Buffer.from(text)).slice(-30)).toBe(text.slice(-30));
  }
});

test('short binary case files are not taken for UTF-16', () => {
  const tails = fc.uint8Array({ minLength: 6, maxLength: 64, size: 'max' });
  fc.assert(
    fc.property(tails, (tail) => {
      const bytes = Buffer.from([0x64, 0, 0xd0, 0x47, ...tail]);
      expect(normalizeCaseFile(bytes)).toEqual(bytes);
    }),
    { seed: 1 },
  );
});
