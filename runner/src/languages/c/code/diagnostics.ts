/** Tells from a compiler's log which cases do not compile, and why. */
import { CASE_ID, type CodeCase, hoist, namingCalls } from '../../code.ts';
import { bare, LEADING_INCLUDE } from './text.ts';

export interface Complaint {
  message: string;
  /** The name that was not declared, if that is the cause. */
  undeclared?: string;
}

const DIAGNOSTIC = /^(.+?):(\d+):(?:\d+:)? (?:fatal )?(error|warning|note): (.*?)(?: \[-[Wf].*\])?$/;
const UNDECLARED =
  /(?:implicit declaration of function|undeclared (?:function|identifier)|unknown type name) ['‘](\w+)|['‘](\w+)['’] (?:undeclared|was not declared|has not been declared|does not name a type)|storage size of ['‘](\w+)/;

function complaintOf([, file, line, , text]: string[], { code }: CodeCase): Complaint {
  const undeclared = UNDECLARED.exec(text)?.slice(1).find(Boolean);
  if (!CASE_ID.test(file)) return { message: `${file}:${line}: ${text}`, undeclared };
  if (text.startsWith('implicit declaration')) return { message: `there is no function ${undeclared}`, undeclared };
  return { message: undeclared ? text : namingCalls(text, bare(code.split('\n')[Number(line) - 1] ?? '')), undeclared };
}

/** By id. An error in the solution's own template, macro or header is that of the case which led to it. */
function firstErrors(log: string): Map<string, string[]> {
  const errors = new Map<string, string[]>();
  let context: string | undefined;
  let unowned: string[] | undefined;
  for (const line of log.split('\n')) {
    const diagnostic = DIAGNOSTIC.exec(line) ?? undefined;
    const id = CASE_ID.exec(diagnostic?.[1] ?? line)?.[1];
    if (!diagnostic) {
      context = id ?? context;
      continue;
    }
    if (diagnostic[3] !== 'note') unowned = diagnostic[3] === 'error' ? diagnostic : undefined;
    const owner = id ?? context;
    context = undefined;
    if (!unowned || !owner) continue;
    if (!errors.has(owner)) errors.set(owner, unowned);
    unowned = undefined;
  }
  return errors;
}

export function complaintsIn(log: string, cases: CodeCase[]): Map<string, Complaint> {
  const errors = firstErrors(log);
  const complaints = new Map<string, Complaint>();
  for (const item of cases) {
    const error = errors.get(item.id);
    if (!error) continue;
    const complaint = complaintOf(error, item);
    complaints.set(item.id, complaint);
    // GCC tells of an undeclared function only once, so the others that call it would each cost a compilation.
    if (!error[4].startsWith('implicit declaration')) continue;
    const firstUse = new RegExp(`(\\.|->|define\\s+)?\\b${complaint.undeclared}\\b(\\s*\\()?`);
    for (const { id, code } of cases) {
      const [, before, call] = firstUse.exec(bare(hoist(code, LEADING_INCLUDE).body)) ?? [];
      if (call && !before && !complaints.has(id)) complaints.set(id, complaint);
    }
  }
  return complaints;
}
