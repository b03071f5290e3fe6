import { available, through } from '../support/swift.ts';
import { describeLanguage } from './suite.ts';

describeLanguage('swift', { through, available });
