import type { Answer } from '../api.ts';

export type UserView = Answer<'post', '/api/session'>;
export type Credentials = Answer<'post', '/api/users'>[number];
export type AssignmentView = Answer<'get', '/api/assignments'>[number];
export type ProblemSummary = Answer<'get', '/api/problems'>[number];
export type ProblemView = Answer<'get', '/api/problems/{id}'>;
export type SubmissionSummary = Answer<'get', '/api/submissions'>[number];
export type SubmissionView = Answer<'get', '/api/submissions/{id}'>;
export type StandingsView = Answer<'get', '/api/assignments/{id}/standings'>;
