import { describeLanguage } from './suite.ts';

describeLanguage('python');
describeLanguage('pypy', {
  fixture: 'python',
  settings: 'languages: { pypy: { extensions: [py, pypy] } }',
  without: ['numpy', 'cell-by-cell'],
});
// Its limit on recursion through C is lifted by code that no other version runs.
describeLanguage('python', { program: 'python-3.13', without: ['numpy', 'cell-by-cell', 'prefix-sums'] });
