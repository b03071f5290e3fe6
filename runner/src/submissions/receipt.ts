/** What a download and its roster say of when work was handed in. */
export interface Receipt {
  /** Milliseconds since 1970, where the source gives a zone. */
  time?: number;
  /** What the course's clock showed, read as UTC, where it gives none. */
  reading?: number;
  /** Whether the platform calls it late. Undefined where the platform does not say. */
  late?: boolean;
  /** Whether its author was granted an extension on the platform. */
  extended?: boolean;
  /** The title of the column that gave the time, if that is in a plain roster. */
  column?: string;
  /** Tells the teacher where a time stands that could not be read, and what to do. */
  whyUntimed?: string;
}
