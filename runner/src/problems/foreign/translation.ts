/** A problem in another judge's format, as Umpire's own two files would say it. Paths are from its folder. */
export interface Translation {
  problem: Record<string, unknown>;
  /** A Map keeps the order of groups whose names are numbers. */
  cases: Record<string, CaseFiles[]> | Map<string, object[]>;
  /** What was assumed or left out. Whatever could change a submission's verdict is refused instead. */
  notes: string[];
}

export interface CaseFiles {
  name: string;
  input: { file: string };
  output?: { file: string };
  hint?: string;
  /** Any other key of a case. */
  [key: string]: unknown;
}

/** What a problem is worth where its package gives no points. */
export const FULL_MARKS = 100;
