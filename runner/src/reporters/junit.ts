import { type CaseResult, caseId, type Outcome, type Report, type Result } from '../model/report.ts';
import { isFailure } from '../model/verdict.ts';
import { describeSandbox } from '../sandbox/status.ts';
import { detailsOf } from './details.ts';
import { escapeMarkup, headline } from './text.ts';

type Test = Pick<CaseResult, 'verdict' | 'wallMs' | 'message'> & { name: string; outcome?: Outcome };

const CHECK_VERDICTS = { ok: 'AC', warning: 'AC', error: 'WA', fault: 'JE' } as const;

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeMarkup(String(value)).replace(/[\n\t]/g, ' ')}"`)
    .join('');
}

function testsOf({ cases, verdict, message }: Result): Test[] {
  const tests = cases.map(
    (item): Test => ({
      name: caseId(item),
      verdict: item.verdict,
      wallMs: item.wallMs,
      message: item.message,
      outcome: item,
    }),
  );
  const ranNothing = verdict !== 'AC' && !cases.some((item) => isFailure(item.verdict));
  return ranNothing ? [{ name: 'build', verdict, wallMs: 0, message }, ...tests] : tests;
}

function counts(tests: Test[]): { tests: number; failures: number; errors: number; time: string } {
  const errors = tests.filter(({ verdict }) => verdict === 'JE').length;
  const failures = tests.filter(({ verdict }) => isFailure(verdict)).length - errors;
  return {
    tests: tests.length,
    failures,
    errors,
    time: (tests.reduce((sum, { wallMs }) => sum + wallMs, 0) / 1000).toFixed(3),
  };
}

function testCase(classname: string, test: Test): string {
  const { name, verdict, wallMs, message = '', outcome } = test;
  const open = `    <testcase classname="${classname}"${attributes({ name, time: (wallMs / 1000).toFixed(3) })}`;
  if (verdict === 'AC') return `${open}/>\n`;
  if (verdict === 'SKIP') return `${open}><skipped/></testcase>\n`;
  const tag = verdict === 'JE' ? 'error' : 'failure';
  const body = [message, ...(outcome ? detailsOf(outcome) : []).map(([label, text]) => `${label}:\n${text}`)].join(
    '\n\n',
  );
  return `${open}><${tag}${attributes({ type: verdict, message: headline(test) })}>${escapeMarkup(body)}</${tag}></testcase>\n`;
}

function* suite(name: string, tests: Test[], properties: Record<string, string>): Generator<string> {
  yield `  <testsuite${attributes({ name, ...counts(tests), skipped: tests.filter(({ verdict }) => verdict === 'SKIP').length })}>\n`;
  yield `    <properties>${Object.entries(properties)
    .map(([key, value]) => `<property${attributes({ name: key, value })}/>`)
    .join('')}</properties>\n`;
  const classname = escapeMarkup(name).replace(/[\n\t]/g, ' ');
  for (const test of tests) yield testCase(classname, test);
  yield '  </testsuite>\n';
}

export function* junitXml({ results, sandbox, unmatched, checks }: Report): Generator<string> {
  const verified = checks.map(
    ({ problem, check, level, message }, at): Test => ({
      name: `${problem} ${check} (${at + 1})`,
      verdict: CHECK_VERDICTS[level],
      wallMs: 0,
      message,
    }),
  );
  const unjudged = unmatched
    .filter(({ kind }) => kind === 'source')
    .map(({ path, reason }): Test => ({ name: path, verdict: 'CE', wallMs: 0, message: reason }));
  const containment = describeSandbox(sandbox);
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield `<testsuites${attributes({ name: 'umpire', ...counts([...results.flatMap(testsOf), ...unjudged, ...verified]) })}>\n`;
  const names = new Set<string>();
  for (const result of results) {
    const plain = `${result.problem} ${result.path}`;
    const name = names.has(plain) ? `${plain} (${result.language})` : plain;
    names.add(name);
    yield* suite(name, testsOf(result), {
      verdict: result.verdict,
      entry: result.entry ?? '',
      score: String(result.score ?? ''),
      sandbox: containment,
    });
  }
  if (unjudged.length > 0) yield* suite('unmatched', unjudged, { sandbox: containment });
  if (verified.length > 0) yield* suite('verify', verified, { sandbox: containment });
  yield '</testsuites>\n';
}
