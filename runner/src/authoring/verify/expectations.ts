/** Holds what a problem's own solutions got against what is expected of them. */
import { type CaseRule, isUnder, type JurySolution, RUN_VERDICTS, type ScoreRange } from '../../model/jury.ts';
import { type CaseResult, caseId, type Finding, type Result } from '../../model/report.ts';
import { decidingCase, groupVerdict, roundScore } from '../../model/scoring.ts';
import { counted } from '../../model/units.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { Surprise, VerifiedSolution } from './findings.ts';

/** `detail` may quote a hidden case, so only a finding has it. A mild one is a warning, as it is to problemtools. */
type Detailed = Surprise & { detail?: string; isMild?: boolean };

interface Checked {
  solution: VerifiedSolution;
  findings: Finding[];
}

const either = (verdicts: Verdict[]): string => verdicts.join(' or ');

function detailOf(item: CaseResult | undefined): string {
  return item ? `${caseId(item)}: ${item.message ?? item.verdict}` : 'no case catches it';
}

/** Scores are compared as they are shown, to two places. */
function missedScore(score: number, [least, most]: ScoreRange): string | undefined {
  const shown = roundScore(score);
  if (shown >= roundScore(least) && shown <= roundScore(most)) return undefined;
  return `scored ${shown}, not ${least === most ? least : `${least} to ${most}`}`;
}

function ofVerdict({ expected }: JurySolution, result: Result): Detailed[] {
  const { verdict, ruledVerdict = verdict, message, score, maxScore } = result;
  // Many packages accept whatever passes a single subtask.
  if (String(expected) === 'AC' && verdict !== 'AC' && ruledVerdict === 'AC' && (score ?? 0) < maxScore)
    return [
      { about: 'verdict', message: `is accepted with only ${score} of ${maxScore}`, detail: message, isMild: true },
    ];
  if (expected.includes(verdict) || expected.includes(ruledVerdict)) return [];
  const isOpen = RUN_VERDICTS.every((one) => expected.includes(one));
  const said = isOpen ? `got ${verdict}` : `got ${verdict}, not ${either(expected)}`;
  return [{ about: 'verdict', message: said, detail: message || 'no case catches it' }];
}

function ofGroup(
  { name, verdict, skipped, expected }: VerifiedSolution['groups'][number],
  cases: CaseResult[],
): Detailed[] {
  if (!expected || (skipped && expected.includes('SKIP'))) return [];
  const surprise = { about: 'group', group: name } as const;
  // It earns nothing there, however its cases would go.
  if (skipped && expected.every((one) => one === 'AC'))
    return [{ ...surprise, message: `is skipped in ${name}, not AC, because it fails a group that ${name} needs` }];
  if (expected.includes(verdict)) return [];
  const detail = detailOf(decidingCase(cases.filter(({ group }) => group === name)));
  return [
    { ...surprise, message: `${skipped ? 'would get' : 'got'} ${verdict} in ${name}, not ${either(expected)}`, detail },
  ];
}

function ofScore({ score: range, partial }: JurySolution, result: Result): Detailed[] {
  const { score, maxScore, groups } = result;
  if (score === null) return [];
  const detail = result.message || undefined;
  const missed = range && missedScore(score, range);
  if (missed) return [{ about: 'score', message: missed, detail }];
  if (!partial) return [];
  // A group that is worth nothing can be a part too.
  const earns =
    score > 0 ||
    result.ruledVerdict === 'AC' ||
    groups.some((group) => !group.public && groupVerdict(result, group.name) === 'AC');
  if (earns && score < maxScore) return [];
  return [
    { about: 'score', message: `scored ${score} of ${maxScore}, not a part of the points`, detail, isMild: earns },
  ];
}

function ofRule(rule: CaseRule, result: Result, cases: CaseResult[]): Detailed[] {
  const { permitted, required, message, score } = rule;
  const own = cases.filter((item) => item.verdict !== 'SKIP' && isUnder(rule, item));
  const named = rule.in && [...rule.in.slice(0, 3), ...(rule.in.length > 3 ? ['…'] : [])].join(', ');
  const where = named ? ` of ${named}` : '';
  const touched = new Set(cases.filter((item) => isUnder(rule, item)).map((item) => item.group));
  const about = { about: 'cases', ...(rule.in && touched.size === 1 && { group: [...touched][0] }) } as const;
  const surprises: Detailed[] = [];
  const odd = own.find(({ verdict }) => permitted && !permitted.includes(verdict));
  if (odd && permitted) {
    const said = `got ${odd.verdict} on ${caseId(odd)}, where only ${either(permitted)} is permitted`;
    return [{ about: 'cases', group: odd.group, message: said, detail: odd.message }];
  }
  if (required && !own.some(({ verdict }) => required.includes(verdict)))
    surprises.push({ ...about, message: `got ${either(required)} on no case${where}` });
  if (message && !own.some((item) => item.message?.includes(message)))
    surprises.push({
      ...about,
      message: `got the expected message on no case${where}`,
      detail: JSON.stringify(message),
    });
  const earned = result.groups.reduce((sum, group) => sum + (touched.has(group.name) ? (group.score ?? 0) : 0), 0);
  const missed = score && missedScore(earned, score);
  if (missed) surprises.push({ ...about, message: named ? `${missed}, in ${named}` : missed });
  return surprises;
}

/** `cases` are the result's, with any skipped ones that were run after all. */
export function checkSolution(name: string, jury: JurySolution, result: Result, cases: CaseResult[]): Checked {
  const isUnbuilt = result.verdict === 'CE' && cases.every(({ verdict }) => verdict === 'SKIP');
  const groups = result.groups.map((group) => {
    const skipped = !isUnbuilt && groupVerdict(result, group.name) === 'SKIP';
    const verdict = isUnbuilt ? 'CE' : groupVerdict(skipped ? { cases } : result, group.name);
    const expected = jury.groups && Object.hasOwn(jury.groups, group.name) ? jury.groups[group.name] : undefined;
    return { name: group.name, verdict, skipped, ...(expected && { expected }) };
  });
  const fault = cases.find(({ verdict }) => verdict === 'JE');
  const isFault = result.verdict === 'JE' || fault !== undefined;
  const surprises = ofVerdict(jury, result);
  if (fault && result.verdict !== 'JE')
    surprises.push({ about: 'cases', group: fault.group, message: 'got JE', detail: detailOf(fault) });
  if (!isFault && !(isUnbuilt && surprises.length > 0))
    surprises.push(...groups.flatMap((group) => ofGroup(group, cases)), ...ofScore(jury, result));
  // A wrong verdict breaks the rules that it was derived from, and once is enough to say so.
  if (!isFault && !isUnbuilt && !surprises.some(({ about, isMild }) => about === 'verdict' && !isMild))
    surprises.push(...(jury.rules ?? []).flatMap((rule) => ofRule(rule, result, cases)));
  return {
    solution: {
      name,
      expected: jury.expected,
      expectedScore: jury.partial ? 'partial' : jury.score,
      rules: jury.rules,
      groups,
      surprises: surprises.map(({ detail, isMild, ...surprise }) => surprise),
      result,
    },
    findings: surprises.map(({ message, detail, isMild }) => ({
      level: isFault ? 'fault' : isMild ? 'warning' : 'error',
      check: 'solutions',
      message: `${name} ${message}${detail ? `: ${detail}` : ''}`,
    })),
  };
}

export function concludeSolutions(checked: Checked[]): Finding[] {
  const findings = checked.flatMap((one) => one.findings);
  if (findings.length > 0 || checked.length === 0) return findings;
  const message = `${counted(checked.length, 'solution gets', 'solutions get')} the expected verdict`;
  return [{ level: 'ok', check: 'solutions', message }];
}
