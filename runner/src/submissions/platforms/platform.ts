/** What Umpire needs to know of a place where students hand in work. */
import type { CommentColumn } from '../../model/gradebook.ts';
import type { Author } from '../../model/report.ts';
import type { Found, Listing } from '../../sources/walk.ts';
import type { Matching } from '../collection.ts';

export const PASTED_WORK =
  'a text entry or a link, which cannot be judged: save its code as a file, or mark it under overrides';

/** An author as a download names them. */
export interface Owner extends Author {
  /** The platform that gave the id, if any. Two different ids from a platform are always two people. */
  platform?: Platform;
  /** What to look for among a roster's ids, the likeliest first. */
  rosterIds: string[];
  /** Another id that the download's name for them may stand for. */
  rival?: string;
  /** Whether the id may be a group's number, which could equal an unrelated student's id. */
  mayBeGroup?: boolean;
  /** Whether not even the platform's export has the id, so that it must not be looked for there. */
  isIdInternal?: boolean;
}

/** A file with its owner, and with its parts from that owner's own folder down. */
export interface Placed extends Pick<Found, 'parts' | 'problem' | 'attempt' | 'late'> {
  owner: Owner | null;
  /** How many of its path's first parts it takes to tell the owner. */
  depth: number;
  /** If the platform added the file, this says what it is. */
  note?: string;
  /** If the work came in a form that cannot be judged, this says why. */
  unreadable?: string;
  /** The problems that the file may be for, if the platform's renaming has made its name ambiguous. */
  tie?: string[];
  /** The name in a zip file under which the platform gives a feedback page to the file's owner. */
  feedbackName?: string;
}

/** Finds a file's owner, or returns undefined if the file is not named in this layout's way. */
export type Layout = (file: Found) => Placed | undefined;

export interface Student extends Author {
  row: number;
  otherIds: string[];
  /** Cells of which one may name a group that hands in work together. */
  groups?: string[];
  /** Their id in Canvas, where a list of groups gives it beside their own. */
  canvasId?: string;
  /** The text of the cell that says when they handed in their work. */
  handedIn?: string;
  /** Undefined where the roster does not say. */
  late?: boolean;
  /** Whether the platform granted them an extension. */
  extended?: boolean;
  mayBeLate?: boolean;
  /** The platform's words, if it says that the work was never handed in. */
  draft?: string;
  /** The platform takes no mark for this row. */
  locked?: boolean;
  mayBeLocked?: boolean;
}

/** The students and assignments that a roster's table holds. Rows and columns are indexes into the table. */
export interface Sheet {
  header: number;
  students: Student[];
  /** `points` is the text of the cell that gives them. `refusal` says why the column cannot take marks. */
  assignments: { column: number; title: string; points?: string; refusal?: string }[];
  /** The titles of a plain roster's columns of times. Of several, none gives `handedIn`. */
  timeTitles?: string[];
  /** Whether it gives numbers in place of names. */
  anonymous?: boolean;
}

export interface GradebookFormat {
  /** Undefined if the table is not this platform's. Its cells are trimmed, and no row is empty. */
  read(rows: string[][]): Sheet | undefined;
  /** A table that the platform imports, for a teacher who gave no roster. It ends with one row for each author. */
  blank?(authors: Author[], title: string, points: number): { column: number; rows: string[][] };
  /** Where a comment on the mark in `column` goes, if anywhere. */
  commentColumn?(titles: string[], column: number): CommentColumn | undefined;
  /** The columns to write, in order, if the platform does not take its whole export back. */
  importedColumns?(titles: string[], column: number): number[];
  /** The name in a zip file under which the platform gives a feedback page to the student with this id. */
  feedbackName?(id: string): string;
  refusesByteOrderMark?(titles: string[]): boolean;
  /** The delimiters that the platform imports, the usual one first. */
  delimiters: string[];
  quoted?: boolean;
}

export interface Platform {
  name: string;
  /** Undefined if the listing is not this platform's download. `sheet` is the roster, if that is this platform's export. */
  recognise(listing: Listing, matching: Matching, sheet?: Sheet): Layout | undefined;
  gradebook?: GradebookFormat;
}
