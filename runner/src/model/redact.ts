import type { Rules } from './problem.ts';
import type { CaseResult, Finding, Result, Secrecy, Visibility } from './report.ts';
import { decidingCase, messageOfCases } from './scoring.ts';
import { isFailure, VERDICT_NAMES } from './verdict.ts';

/** Time and memory are hidden too, because a program could encode its input in them. */
function verdictOnly(item: CaseResult, showsHints?: boolean): CaseResult {
  const { group, verdict, score, reused, weight } = item;
  const name = item.hiddenName ?? item.name;
  const kept = { group, name, verdict, score, cpuMs: null, wallMs: 0, memoryKb: null, reused, weight };
  if (!isFailure(verdict)) return kept;
  const { hiddenHint } = item;
  const hints = showsHints && hiddenHint ? { hint: hiddenHint, hiddenHint } : {};
  return { ...kept, message: `${VERDICT_NAMES[verdict]} on a hidden case`, ...hints };
}

/** The result under its problem's setting for hints, which may have changed since it was judged. */
export function withHintSetting(result: Result, problem?: Pick<Rules, 'feedback'>): Result {
  return problem?.feedback?.hints ? { ...result, showsHints: true } : result;
}

/** The result with every case made public, so that `redact` leaves them whole. */
export function reveal(result: Result): Result {
  return {
    ...result,
    groups: result.groups.map((group) => ({ ...group, public: true })),
    cases: result.cases.map(({ visibility, ...item }) => item),
  };
}

export function isVisible({ visibility }: Secrecy, isGroupPublic: boolean): boolean {
  return visibility ? visibility === 'visible' : isGroupPublic;
}

/**
 * The result as its author may see it: nothing of a hidden case's data, and nothing that a program printed on one.
 * Cases of a `deferred` visibility stay whole, for a platform that withholds them itself.
 */
export function redact(result: Result, deferred: Visibility[] = []): Result {
  const open = new Set(result.groups.filter((group) => group.public).map(({ name }) => name));
  const cases = result.cases.map((item) =>
    isVisible(item, open.has(item.group)) ? item : verdictOnly(item, result.showsHints),
  );
  const isDeferred = ({ visibility }: CaseResult): boolean => visibility !== undefined && deferred.includes(visibility);
  // A broken problem's message can quote a hidden case.
  const whole =
    result.verdict === 'JE' ? 'the judge could not grade this; it is not the author’s fault' : result.message;
  const shown = result.cases.map((item, at) => (isDeferred(item) ? item : cases[at]));
  return { ...result, cases: shown, message: decidingCase(cases) ? messageOfCases(cases) : whole };
}

export interface RedactableFinding extends Finding {
  /** What to show in place of a message that quotes a hidden case. It never goes into a report as a field. */
  publicMessage?: string;
}

/** The finding as anyone may see it. A failed check's message is always hidden, because it can quote a hidden case. */
export function redactFinding({ publicMessage, ...finding }: RedactableFinding): Finding {
  const isFailed = finding.level === 'error' || finding.level === 'fault';
  return { ...finding, message: isFailed ? 'this check failed' : (publicMessage ?? finding.message) };
}

/** The finding as the problem's author sees it. */
export function wholeFinding({ publicMessage, ...finding }: RedactableFinding): Finding {
  return finding;
}
