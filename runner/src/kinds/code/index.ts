/** A case is a few lines of the teacher's code, which run with the solution's names in scope. */
import { inLanguage } from '../../languages/code.ts';
import type { Kind } from '../kind.ts';
import { parseGenerated } from '../program/case.ts';
import { readCase } from './case.ts';

export const codeKind: Kind = {
  id: 'code',
  name: 'code',
  caseKey: 'code',
  isLibrary: true,
  caseKeys: ['code', 'raises', 'input', 'files', 'output', 'writes', 'exit', 'checker'],
  hasAnswers: true,
  readCase,
  parseGenerated,
  harness: (_rules, language) => language.code && {},
  languagesOf: async (cases, _problem, { all }) =>
    all.filter((language) => cases.every(({ given }) => inLanguage(given?.code, language) !== undefined)),
  plan: async (request) => (await import('./plan.ts')).plan(request),
  open: async (services, rules) => (await import('./run.ts')).open(services, rules),
};
