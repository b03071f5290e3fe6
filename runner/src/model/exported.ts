export const EXPORT_FORMATS = ['student', 'kattis'] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** What an export wrote. */
export interface Exported {
  cases: number;
  /** By their paths in the folder. */
  files: string[];
  /** What to know before giving the folder out. */
  notes: string[];
}
