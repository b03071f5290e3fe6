/** A solution is a whole program, judged by what it prints, the files that it leaves and its exit code. */
import type { Kind } from '../kind.ts';
import { parseGenerated, readCase } from './case.ts';

export const programKind: Kind = {
  id: 'program',
  name: 'a program',
  caseKeys: ['input', 'generate', 'command', 'arguments', 'files', 'output', 'writes', 'exit', 'checker'],
  inputKeys: ['arguments', 'files'],
  hasAnswers: true,
  readCase,
  parseGenerated,
  harness: () => ({}),
  open: async (services, rules) => (await import('./run.ts')).open(services, rules),
};
