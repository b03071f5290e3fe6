import { describeLanguage } from './suite.ts';

describeLanguage('javascript');
describeLanguage('typescript');
