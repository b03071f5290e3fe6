import { expect, test } from 'vitest';
import { intake } from '../../support/intake.ts';

test('Blackboard: the last attempt at each problem counts, under the names in its receipt', async () => {
  const at = (user, day) => `HW_1_${user}_attempt_2026-03-0${day}-23-59-30`;
  const header =
    '"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 20 Score] |1"\t"HW_1 [Total Pts: 20 Score] |2"';
  const roster = `\uFEFF${header}\n"Doe"\t"Jo"\t"j_doe"\t""\t"Needs Grading"\n"Roe"\t"Al"\t"al"\t""\t"Needs Grading"\n`;
  const { judged, gradebook, bytes, left } = await intake(
    {
      [`${at('j_doe', 1)}_sum.c`]: '10',
      [`${at('j_doe', 1)}_max.c`]: '100',
      [`${at('j_doe', 2)}_d569acc4.c`]: '100',
      [`${at('j_doe', 2)}.txt`]: `Name: Jo Doe (j_doe)\n\nFiles:\n\tOriginal filename: 합계.c\n\tFilename: ${at('j_doe', 2)}_d569acc4.c\n`,
      [`${at('al', 1)}_sum.c`]: '10',
      [`${at('al', 2)}_all.zip`]: 'cut short',
    },
    { roster: Buffer.from(roster, 'utf16le'), grading: 'late: { penalty: 20%, due: 2026-03-01 23:59 }' },
  );
  expect(judged).toEqual(['j_doe sum 합계.c', 'j_doe max max.c']);
  expect(left.map((line) => line.split(' /')[0])).toEqual(['superseded j_doe', 'source al', 'source al']);
  expect(gradebook.join('\n')).toBe(roster.slice(1).replace('Needs Grading', '18').trimEnd());
  expect(bytes.toString('hex', 0, 2)).toBe('fffe');
});

test('Blackboard: code that was typed into the text box leaves the mark open', async () => {
  const receipt = (user, text) => `Name: A B (${user})\n\nSubmission Field:\n${text}\n\nFiles:\n`;
  const { marks, unmatched } = await intake(
    {
      'HW_al_attempt_2026-03-01-10-00-00.txt': receipt('al', '<p>print(5)</p>'),
      'HW_bo_attempt_2026-03-01-10-00-00_sum.c': '50',
      'HW_bo_attempt_2026-03-02-10-00-00.txt': receipt('bo', '<p>print(5)</p>'),
      'HW_cy_attempt_2026-03-01-10-00-00_sum.c': '50',
      'HW_cy_attempt_2026-03-01-10-00-00.txt': receipt('cy', '<p>See the file.</p>'),
      'HW_cy_attempt_2026-03-02-10-00-00.txt': receipt(
        'cy',
        'There is no student submission text data for this assignment.',
      ),
    },
    { ids: ['sum'] },
  );
  expect(marks.authors.map(({ author, total, marks }) => [author, total ?? marks[0].open])).toEqual([
    ['al', 'unmatched'],
    ['bo', 'unmatched'],
    ['cy', 50],
  ]);
  expect(unmatched.find(({ author }) => author === 'al').reason).toContain('text entry');
});
