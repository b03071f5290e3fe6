/** A solution is a whole program, judged by what it prints, the files that it leaves and its exit code. */
import type { Kind } from '../kind.ts';
import { parseGenerated, readCase } from './case.ts';
import { readStreamNames, STREAM_KEYS } from './named-streams.ts';

export const programKind: Kind = {
  id: 'program',
  name: 'a program',
  settings: [...STREAM_KEYS],
  caseKeys: ['input', 'generate', 'command', 'arguments', 'files', 'output', 'writes', 'exit', 'checker'],
  inputKeys: ['arguments', 'files'],
  hasAnswers: true,
  readRules: readStreamNames,
  readCase,
  parseGenerated,
  harness: () => ({}),
  open: async (services, rules) => (await import('./run.ts')).open(services, rules),
};
