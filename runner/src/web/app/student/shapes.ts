import type { Answer } from '../api.ts';

export type ProblemView = Answer<'get', '/api/problems/{id}'>;
export type LanguageView = ProblemView['languages'][number];
export type SubmissionSummary = Answer<'get', '/api/submissions'>[number];
export type SubmissionView = Answer<'get', '/api/submissions/{id}'>;
