import { describeLanguage } from './suite.ts';

describeLanguage('java');
