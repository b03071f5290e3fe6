/**
 * What every language must pass. `fixtures/languages/<id>.yaml` holds its programs, each with what it must get:
 *
 *   programs:
 *     <name>:
 *       problem: sum (default), small-buildings, or a bundled problem
 *       files: { <file name>: <text> }, saved as UTF-8 or in the given `encoding`
 *       verdict (default AC), score, and patterns for the deciding case's message, hint, stdout and stderr
 *
 * A language with a function driver must also pass the conformance suite in `fixtures/functions/`.
 */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { isInstalled } from '../support/toolchains.ts';
import { FIXTURES, folder, ROOT, read, report, write } from '../support/umpire.ts';
import { CONFORMANCE_PROBLEMS, conformancePrograms } from './conformance.ts';

/**
 * `through` is a command that leads to where the toolchain is, `program` another version of it, and `settings` the
 * workspace's umpire.yaml. `without` and `only` choose programs by name.
 */
export function describeLanguage(
  id,
  {
    fixture = id,
    through = [],
    program = '',
    available = isInstalled(program || id),
    settings = program && `languages: { ${id}: { program: ${program} } }`,
    without = [],
    only = undefined,
  } = {},
) {
  const language = BUILT_IN_LANGUAGES.find((known) => known.id === id);
  const { programs: own } = parse(read(FIXTURES, `languages/${fixture}.yaml`));
  const conformance = language.starter ? conformancePrograms(language, fixture) : [];
  const selfTest = ['self-test', { files: { [`main${language.extensions[0]}`]: language.selfTest } }];
  const programs = [
    selfTest,
    ...conformance,
    ...Object.entries(own).filter(([name]) => !without.includes(name)),
  ].filter(([name]) => only?.includes(name) ?? true);

  describe.skipIf(!available)(`${program || language.name} ("npm run toolchains" installs it)`, () => {
    let results;
    beforeAll(async () => {
      const dir = folder({ ...CONFORMANCE_PROBLEMS, 'umpire.yaml': settings });
      for (const problems of [join(ROOT, 'problems'), join(FIXTURES, 'languages/problems')])
        cpSync(problems, join(dir, 'problems'), { recursive: true });
      for (const [name, { problem = 'sum', files, encoding }] of programs) {
        const saved = Object.entries(files).map(([file, text]) => [
          file,
          encoding ? iconv.encode(text as string, encoding, { addBOM: true }) : text,
        ]);
        write(join(dir, 'submissions', name, problem), Object.fromEntries(saved));
      }
      ({ results } = await report(dir, ['run', 'submissions', '--sandbox', 'required', '--fresh'], { through }));
    });

    test.each(programs)('%s', (name, { verdict = 'AC', score, cases, ...rest }) => {
      const result = results.find(({ author }) => author === name);
      const deciding = result.cases.find((item) => item.verdict === result.verdict);
      const seen = { ...deciding, message: result.message };
      expect([result.language, result.verdict], `${result.message}\n${deciding?.stderr ?? ''}`).toEqual([id, verdict]);
      if (score !== undefined) expect(result.score).toBe(score);
      if (cases)
        expect(result.cases.map((item) => `${item.verdict} ${item.message}`)).toEqual(
          cases.map((pattern) => expect.stringMatching(pattern)),
        );
      for (const key of ['message', 'hint', 'stdout', 'stderr'])
        if (rest[key]) expect(seen[key] ?? '').toMatch(new RegExp(rest[key]));
    });
  });
}
