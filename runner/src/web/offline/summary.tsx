/** The top of a student's page: each mark, its steps, and the first thing to mend. */
import type { ComponentChildren, VNode } from 'preact';
import type { MarkColumn } from '../../model/marks.ts';
import { caseId, type Result } from '../../model/report.ts';
import { counted } from '../../model/units.ts';
import { VERDICT_NAMES } from '../../model/verdict.ts';
import type { Row } from '../../reporters/grid.ts';
import { headline } from '../../reporters/text.ts';
import { Badge } from '../components/badge.tsx';
import { Block } from '../components/evidence.tsx';
import { MarkSteps, Points } from '../components/mark.tsx';
import {
  faultyCases,
  hiddenErrorAdvice,
  hintedCase,
  JUDGE_ERROR_NOTE,
  openCase,
  ranNothing,
} from '../components/result-text.ts';

const COMPILER_LINES = 6;
const INPUT_LINES = 8;

function firstLines(text: string, count: number): string {
  const lines = text.trimEnd().split('\n');
  return [...lines.slice(0, count), ...(lines.length > count ? ['…'] : [])].join('\n');
}

function Mend({ href, children }: { href: string; children: ComponentChildren }): VNode {
  return (
    <p class="message mend">
      <b>Mend first:</b> {children} <a href={href}>Details</a>
    </p>
  );
}

function FirstToMend({ result, href }: { result: Result; href: string }): VNode {
  const { verdict, message, counterexample, searchNote } = result;
  if (verdict === 'JE') return <p>{JUDGE_ERROR_NOTE}</p>;
  if (ranNothing(result))
    return (
      <>
        <Mend href={href}>{VERDICT_NAMES[verdict]}, so no case was run.</Mend>
        <Block label="The message" text={firstLines(message, COMPILER_LINES)} />
      </>
    );
  const [[first], open, hinted] = [faultyCases(result), openCase(result), hintedCase(result)];
  if (!first) return <p>Every case passed.</p>;
  const hint = (open ?? (counterexample?.hint ? counterexample : hinted))?.hint;
  const advice = open || counterexample || hint ? undefined : hiddenErrorAdvice(result, first.group);
  const what = first.verdict === 'AC' ? 'only part of the points' : VERDICT_NAMES[first.verdict];
  return (
    <>
      {open ? (
        <Mend href={href}>
          case {caseId(open)}: {headline(open)}
        </Mend>
      ) : counterexample ? (
        <>
          <Mend href={href}>it fails on the input below: {headline(counterexample)}</Mend>
          <Block label="Input" text={firstLines(counterexample.input, INPUT_LINES)} />
        </>
      ) : hinted ? (
        <Mend href={href}>{VERDICT_NAMES[hinted.verdict]} on a hidden case.</Mend>
      ) : (
        <Mend href={href}>{what} on a hidden case, whose input is not shown.</Mend>
      )}
      {hint && <p class="hint">Hint: {hint}</p>}
      {advice && <p>{advice}</p>}
      {!open && searchNote && <p>{searchNote}</p>}
    </>
  );
}

function Tally({ result: { cases, verdict } }: { result: Result }): VNode | null {
  const [passed, skipped] = ['AC', 'SKIP'].map((wanted) => cases.filter((item) => item.verdict === wanted).length);
  return verdict === 'AC' || verdict === 'JE' || skipped === cases.length ? null : (
    <small>
      {VERDICT_NAMES[verdict]} · {passed} of {counted(cases.length, 'case')} passed
      {skipped > 0 && `, ${skipped} not run`}
    </small>
  );
}

/** The row's results must be as the student may see them. */
export function Summary({ columns, row }: { columns: MarkColumn[]; row: Row }): VNode {
  const parts = columns.map((column, at) => {
    const [cell, mark] = [row.cells[at], row.marks[at]];
    const result = typeof cell === 'object' ? cell : undefined;
    const absence =
      cell === 'unmatched' ? 'Something was handed in, but it could not be judged.' : 'Nothing was handed in.';
    return (
      <section>
        <h2>
          <Points mark={mark.mark} worth={column.worth} />
          {result && <Badge verdict={result.verdict} />} {column.title} {result && <Tally result={result} />}
        </h2>
        {(cell !== 'missing' || mark.steps.length > 0) && (
          <MarkSteps mark={mark} column={column} owner={row} reader="student" />
        )}
        {result ? <FirstToMend result={result} href={`#problem-${at}`} /> : !column.manual && <p>{absence}</p>}
      </section>
    );
  });
  return <div class="card summary">{parts}</div>;
}
