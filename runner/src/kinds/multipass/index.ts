/** A solution is run again on whatever input the problem's checker or interactor leaves for it. */
import type { Tool } from '../../model/problem.ts';
import { interactiveKind } from '../interactive/index.ts';
import type { Kind } from '../kind.ts';

export const multipassKind: Kind = {
  ...interactiveKind,
  id: 'multipass',
  name: 'a multi-pass problem',
  settings: ['passes'],
  buildsOn: interactiveKind,
  readRules(settings) {
    const key = settings.value(['interactor']) ? 'interactor' : 'checker';
    if (settings.value([key, 'protocol']) !== 'kattis')
      settings.complain(
        ['passes'],
        'this needs a checker or interactor with "protocol: kattis", which writes nextpass.in',
      );
    return {
      ...(key === 'interactor' && interactiveKind.readRules?.(settings)),
      passes: settings.value(['passes']) as number,
    };
  },
  deciderOf: ({ interactor, checker }) => interactor ?? (checker as Tool),
  prepareRules: async ({ interactor }, prepare) => ({ interactor: interactor && (await prepare(interactor)) }),
  open: async (services, rules) => (await import('./run.ts')).open(services, rules),
};
