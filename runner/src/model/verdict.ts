export const VERDICTS = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE', 'CE', 'JE', 'SKIP'] as const;

export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_NAMES: Record<Verdict, string> = {
  AC: 'accepted',
  WA: 'wrong answer',
  TLE: 'time limit exceeded',
  MLE: 'memory limit exceeded',
  OLE: 'output limit exceeded',
  RE: 'runtime error',
  CE: 'compile error',
  JE: 'judge error',
  SKIP: 'not run',
};

export function isFailure(verdict: Verdict): boolean {
  return verdict !== 'AC' && verdict !== 'SKIP';
}
