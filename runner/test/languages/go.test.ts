import { describeLanguage } from './suite.ts';

describeLanguage('go');
