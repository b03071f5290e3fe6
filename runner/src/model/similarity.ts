/** What `umpire similar` finds. It is evidence for a person to weigh, and changes no mark. */

/** Lines of a file, counted from 1, with both ends included. */
export interface LineRange {
  path: string;
  from: number;
  to: number;
}

export interface Region {
  a: LineRange;
  b: LineRange;
}

/** Something that two solutions share and hardly any other has. */
export interface Oddity extends Region {
  kind: 'comment' | 'name' | 'literal';
  text: string;
  /** How many solutions have it, these two included. */
  sharedBy: number;
}

export interface SimilarPair {
  problem: string;
  /** Authors' ids. Work from outside the class goes by its path, and is always `b`. */
  a: string;
  b: string;
  /** From 0 to 1. */
  score: number;
  regions: Region[];
  oddities: Oddity[];
  /** Whether `b` is from an earlier year, or is a public solution. */
  outside?: boolean;
}

export interface ProblemSimilarity {
  id: string;
  title: string;
  /** How many of the class's solutions were compared. */
  compared: number;
  /** How many of them have their highest score in each twentieth of the scale, from 0 up. */
  histogram: number[];
  /** Three or more solutions that listed pairs join, the largest first. */
  clusters: string[][];
}

export interface SimilarityReport {
  format: 1;
  /** The score from which a pair is worth a look. */
  threshold: number;
  problems: ProblemSimilarity[];
  authors: { id: string; name: string }[];
  /** The highest score first. */
  pairs: SimilarPair[];
  /** Work that was not compared. */
  skipped: { path: string; reason: string }[];
}
