/** A case is one test of a suite that a teacher already has, run by that suite's own framework. */
import type { Given } from '../../model/case.ts';
import { ValueError } from '../../model/values.ts';
import type { Kind } from '../kind.ts';

export interface SuiteGiven<T = unknown> extends Given<T> {
  /** In an entry, the file or folder as typed. In a case, the file's path in the build. */
  suite: string;
  /** In an entry, the names of the tests that count. */
  only?: string[];
  /** In an entry, its tests, where there is no reference to list them. */
  tests?: { id: string; name: string; weight?: number }[];
}

export const suiteKind: Kind = {
  id: 'suite',
  name: 'a suite',
  caseKey: 'suite',
  caseKeys: ['suite', 'only', 'tests'],
  isLibrary: true,
  hasAnswers: false,
  readCase(entry, { module }) {
    const suite = entry.place(['suite']).replace(/\/+$/, '');
    if (!module)
      entry.complain(
        ['suite'],
        'a suite needs a reference, which lists its tests; name one in problem.yaml, as in "reference: solutions/stack.py"',
      );
    if (entry.value(['name']) !== undefined) entry.complain(['name'], 'a suite’s cases are named as its tests are');
    const only = entry.value(['only']) as string[] | undefined;
    const tests = entry.value(['tests']) as SuiteGiven['tests'];
    const given: Omit<SuiteGiven<never>, 'input'> = { suite, only, tests };
    return { suite, given };
  },
  expand: async (request) => (await import('./expand.ts')).expand(request),
  share: async (request) => (await import('./share.ts')).share(request),
  parseGenerated() {
    throw new ValueError('a suite has no generated cases');
  },
  harness: () => ({}),
  // The reference passes the suites, so its language tells their framework's.
  async languagesOf(_cases, { layout = [] }, languages) {
    const own = layout.map((name) => languages.ofFile(name)?.id);
    const { FRAMEWORKS } = await import('./frameworks.ts');
    const ids = FRAMEWORKS.flatMap((one) => (one.languages.some((id) => own.includes(id)) ? one.languages : []));
    return languages.all.filter(({ id }) => ids.includes(id));
  },
  plan: async (request) => (await import('./plan.ts')).plan(request),
  open: async (services, rules) => (await import('./run.ts')).open(services, rules),
};
