/** Other people's accepted solutions, which are not ours to include: UMPIRE_CORPUS names the folder that has them. */
import { join, parse, resolve } from 'node:path';
import { expect, test } from 'vitest';
import * as swift from '../support/swift.ts';
import { need } from '../support/toolchains.ts';
import { folder, ROOT, report } from '../support/umpire.ts';

const PUBLISHED = [
  ['cross-bomb.py', 'python'],
  ['crazy-robot.py', 'python'],
  ['crazy-robot.kt', 'kotlin'],
  ['undestroyed-buildings.swift', 'swift'],
];

test.for(PUBLISHED)('the published %s gets AC on every case', async ([file, language], context) => {
  const corpus = process.env.UMPIRE_CORPUS;
  context.skip(!corpus, 'needs UMPIRE_CORPUS, the folder that holds published/');
  if (language === 'swift') context.skip(!swift.available, 'needs swift; "npm run toolchains" installs it');
  else need(context, language);

  const problem = join(ROOT, 'problems', parse(file).name);
  const { results } = await report(
    folder(),
    ['run', resolve(corpus, 'published', file), '--problem', problem, '--sandbox', 'required', '--fresh'],
    { through: language === 'swift' ? swift.through : [] },
  );
  const [result] = results;
  expect([result.language, result.verdict], result.message).toEqual([language, 'AC']);
  expect(new Set(result.cases.map(({ verdict }) => verdict))).toEqual(new Set(['AC']));
});
