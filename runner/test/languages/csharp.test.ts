import { describeLanguage } from './suite.ts';

describeLanguage('csharp');
