export type * from './model/authoring.ts';
export type * from './model/report.ts';
export type { Verdict } from './model/verdict.ts';
