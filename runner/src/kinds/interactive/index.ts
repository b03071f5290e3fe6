/** A solution talks with the problem's interactor, which decides. */
import type { Tool } from '../../model/problem.ts';
import type { Kind } from '../kind.ts';
import { generatedText, readInputAndOutput } from '../text.ts';

export const interactiveKind: Kind = {
  id: 'interactive',
  name: 'an interactive problem',
  settings: ['interactor'],
  caseKeys: ['input', 'generate', 'command', 'output'],
  hasAnswers: false,
  readRules(settings) {
    const interactor = settings.tool('interactor');
    if (settings.value(['checker']) && interactor.protocol !== 'testlib')
      settings.complain(
        ['checker'],
        'the interactor decides; only a testlib interactor passes its output on to a checker',
      );
    return { interactor };
  },
  deciderOf: ({ interactor }) => interactor,
  prepareRules: async ({ interactor }, prepare) => ({ interactor: await prepare(interactor as Tool) }),
  readCase(entry, { interactor }) {
    const spec = readInputAndOutput(entry);
    // A testlib interactor writes a file for the checker, and what it writes for the reference is the answer.
    if (spec.asked && (interactor as Tool | undefined)?.protocol !== 'testlib')
      entry.complain(['output'], 'the problem’s own program decides, so the reference has no answer to give');
    return spec;
  },
  parseGenerated: (value) => ({ input: generatedText(value, 'the input') }),
  harness: () => ({}),
  open: async (services, rules) => (await import('./run.ts')).open(services, rules),
};
