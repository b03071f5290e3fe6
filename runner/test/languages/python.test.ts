import { describeLanguage } from './suite.ts';

describeLanguage('python');
describeLanguage('pypy', {
  fixture: 'python',
  settings: 'languages: { pypy: { extensions: [py, pypy] } }',
  without: ['numpy', 'cell-by-cell'],
});
