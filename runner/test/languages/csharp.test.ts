import { isInstalled } from '../support/toolchains.ts';
import { describeLanguage } from './suite.ts';

describeLanguage('csharp', {
  available: isInstalled('dotnet'),
  without: ['newer-than-mono', 'library-newer-than-mono'],
});
describeLanguage('csharp', {
  program: 'mcs',
  only: [
    'echo',
    'as-on-a-site',
    'own-nodes',
    'cycles',
    'newer-than-mono',
    'library-newer-than-mono',
    'trace-has-own-lines',
    'file-scoped-namespace-and-implicit-usings-in-utf-16',
    'several-files-and-mains-with-byte-order-marks',
    'utf-8-asked-for',
    'out-of-memory',
  ],
});
