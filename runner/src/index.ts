export type { Surprise, Verification, VerifiedSolution } from './authoring/verify/findings.ts';
export {
  type ExportOptions,
  exportProblem,
  type JudgeOptions,
  judge,
  loadProblem,
  type SimilarOptions,
  type Solution,
  similar,
  type TermOptions,
  term,
  type VerifyOptions,
  verify,
} from './library/library.ts';
export type * from './model/authoring.ts';
export { InputError } from './model/errors.ts';
export type { Exported } from './model/exported.ts';
export type * from './model/marks.ts';
export type { Problem } from './model/problem.ts';
export type * from './model/report.ts';
export type { SandboxMode } from './model/sandbox-mode.ts';
export type * from './model/similarity.ts';
export type * from './model/term.ts';
export type { Verdict } from './model/verdict.ts';
