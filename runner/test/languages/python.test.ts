import { describeLanguage } from './suite.ts';

describeLanguage('python');
