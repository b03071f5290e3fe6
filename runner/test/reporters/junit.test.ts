import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { need } from '../support/toolchains.ts';
import { FIXTURES, folder, SUM_C, SUM_CASES, umpire } from '../support/umpire.ts';

test('junit.xml is valid whatever bytes a program printed', async (context) => {
  need(context, 'xmllint');
  const everyByte =
    '#include <stdio.h>\nint main(void) { printf("\\xef\\xbf\\xbe\\xed\\xa0\\x80]]>"); for (int i = 0; i < 256; i++) putchar(i), fputc(255 - i, stderr); }';
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES,
    'submissions/a"\x01&/sum.c': everyByte,
    'submissions/b/sum.c': 'int \x02(',
    'submissions/c/sum.c': SUM_C,
    'submissions/d/sum.rb': '',
  });
  await umpire(dir, ['run', '--fail-fast']);
  const lint = (...words) => execa('xmllint', [...words, 'reports/junit.xml'], { cwd: dir });
  await lint('--noout', '--schema', join(FIXTURES, 'junit.xsd'));
  expect(
    (await lint('--xpath', 'concat(/*/@tests, " ", count(//testcase), " ", /*/@failures, " ", count(//failure))'))
      .stdout,
  ).toBe('11 11 3 3');
});
