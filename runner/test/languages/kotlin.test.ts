import { describeLanguage } from './suite.ts';

describeLanguage('kotlin');
