/** A problem made ready for judging: JSON and content hashes, with nothing that ties it to one machine. */
import type { Case } from './case.ts';
import type { Comparison, Group, KindRules, ProtocolName, Rules } from './problem.ts';
import type { Secrecy } from './report.ts';
import type { Step } from './steps.ts';
import type { Sources } from './submission.ts';
import type { AutoTime } from './time-limit.ts';

/** Bytes of a case or of a provided file. A small one is carried here, a byte a character; a large one is in the cache. */
export interface Content {
  hash: string;
  size: number;
  inline?: string;
}

export function isContent(part: object): part is Content {
  return typeof (part as Content).hash === 'string' && typeof (part as Content).size === 'number';
}

export interface PreparedCase extends Case<Content>, Secrecy {
  name: string;
  hint?: string;
  weight?: number;
}

export interface ToolSources {
  shown: string;
  protocol: ProtocolName;
  sources: Sources;
  arguments?: string[];
}

export type PreparedTool = ToolSources | { shown: string; protocol: 'module'; code: string };

export function isToolProgram(part: object): part is ToolSources {
  return 'protocol' in part && 'sources' in part;
}

export interface Suites {
  /** The suites and all that lies around them, by their paths in a build. */
  files: Record<string, Content>;
  /** For each `suite` in cases.yaml, the path of that file or folder in a build. */
  places: Record<string, string>;
  /** The reference's files, by their paths from its folder. */
  layout: string[];
  /** By suite, the ids of the tests that one process runs. */
  listed?: Record<string, string[]>;
  /** By suite, how many tests it has, whether or not they are cases. */
  sizes?: Record<string, number>;
}

/** What decides how a solution is built. */
export interface BuildRules
  extends KindRules,
    Pick<Rules, 'languages' | 'main' | 'sourceRules' | 'module' | 'ownFunctions' | 'processes' | 'isForPyPy'> {
  /** The teacher's files, by their paths in provided/. */
  provided?: Record<string, Content>;
  /** The files of `include`, by the paths that they would have in provided/. */
  included?: Record<string, Content>;
  suites?: Suites;
  /** Set for the reference, which must define every function that a rule names. */
  isReference?: boolean;
}

export interface PreparedRules extends Omit<Rules, 'timeRule' | 'checker' | 'interactor'>, BuildRules {
  checker: Comparison | PreparedTool;
  interactor?: PreparedTool;
  grader?: ToolSources;
  verdict?: Step;
}

export interface PreparedProblem extends PreparedRules {
  id: string;
  groups: Group<PreparedCase>[];
  /** What had to be assumed in making the cases. */
  notes: string[];
  /** How its time limit came about, where that is automatic. */
  autoTime?: AutoTime;
}

/** Gives a problem's finished cases. They may still be in the making, or have to be made again. */
export type CaseSupply = () => Promise<PreparedProblem>;
