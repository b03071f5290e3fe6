import { describeLanguage } from './suite.ts';

describeLanguage('c');
describeLanguage('cpp');
