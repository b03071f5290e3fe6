/** What a build leaves for its driver. It is stored compressed, so that no file holds a test as text. */
export interface Plan {
  /** The module whose tests are run. */
  file: string;
  /** The solution's bundle. */
  program: string;
  /** The suite and its helpers, as CommonJS. */
  modules: Record<string, { code: string; imports: Record<string, Target> }>;
}

/** Where a relative import leads: to a helper of the suite, to a file of the solution, or nowhere. */
export interface Target {
  helper?: string;
  own?: string;
}

export const PLAN_FILE = '.umpire/suite';
