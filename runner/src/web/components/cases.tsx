/** One submission's result, as every page shows it. */
import type { VNode } from 'preact';
import {
  type CaseResult,
  caseId,
  type GroupResult,
  type Outcome,
  type Result,
  usedTimeMs,
} from '../../model/report.ts';
import { groupVerdict } from '../../model/scoring.ts';
import { formatMemory, formatTime } from '../../model/units.ts';
import { VERDICT_NAMES } from '../../model/verdict.ts';
import { scoreText } from '../../reporters/text.ts';
import { Badge } from './badge.tsx';
import { Block, Evidence } from './evidence.tsx';
import { groupNotes, JUDGE_ERROR_NOTE, leadingCase, ranNothing, shareText } from './result-text.ts';

function Gauge({ used, limit, format }: { used: number | null; limit: number; format(value: number): string }): VNode {
  return (
    <span>
      {used !== null && (
        <>
          <meter
            max={limit}
            low={limit * 0.5}
            high={limit * 0.9}
            optimum={0}
            value={used}
            aria-label={`of ${format(limit)}`}
          />{' '}
          {format(used)}
        </>
      )}
    </span>
  );
}

interface CaseProps {
  item: CaseResult;
  group: GroupResult;
  isOpen: boolean;
  /** Its evidence stands above the groups. */
  isLeading: boolean;
}

function Case({ item, group: { limits, scoring }, isOpen, isLeading }: CaseProps): VNode {
  const isRaw = scoring === 'steps' && item.rawScore !== undefined;
  const remark = [isRaw ? `the checker gave ${item.rawScore}` : shareText(item), isLeading && 'shown above']
    .filter(Boolean)
    .join(', ');
  const row = (
    <>
      <Badge verdict={item.verdict} />
      <span class="name">
        {item.name}
        {remark && <small> {remark}</small>}
      </span>
      {item.verdict !== 'SKIP' && (
        <>
          <Gauge used={usedTimeMs(item)} limit={limits.timeMs} format={formatTime} />
          <Gauge used={item.memoryKb} limit={limits.memoryKb} format={formatMemory} />
        </>
      )}
    </>
  );
  if (
    isLeading ||
    !(item.message || item.hint || item.stdout || item.repeats || item.input || item.actual || item.code)
  )
    return <div class="case">{row}</div>;
  return (
    <details open={isOpen}>
      <summary class="case">{row}</summary>
      <div class="evidence">
        <Evidence item={item} />
      </div>
    </details>
  );
}

function Group({ result, group, leading }: { result: Result; group: GroupResult; leading?: CaseResult }): VNode {
  const notes = groupNotes(result, group).join(' ');
  const facts = [
    group.maxScore > 0 && `${scoreText(group)} points`,
    !group.public && 'hidden',
    formatTime(group.limits.timeMs),
    formatMemory(group.limits.memoryKb),
  ];
  return (
    <section class="group">
      <h3>
        <Badge verdict={groupVerdict(result, group.name)} /> {group.name}{' '}
        <small>{facts.filter(Boolean).join(' · ')}</small>
      </h3>
      {notes && <p class="quiet note">{notes}</p>}
      {result.cases
        .filter((item) => item.group === group.name)
        .map((item) => (
          <Case item={item} group={group} isOpen={result.cases.length === 1} isLeading={item === leading} />
        ))}
    </section>
  );
}

function Lead({ title, item }: { title: string; item: Outcome }): VNode {
  return (
    <section class="lead">
      <h3>
        <Badge verdict={item.verdict} /> {title}
      </h3>
      <Evidence item={item} />
    </section>
  );
}

export function Cases({ result }: { result: Result }): VNode {
  const { verdict, counterexample, searchNote } = result;
  const fault = verdict === 'JE' && <p class="quiet">{JUDGE_ERROR_NOTE}</p>;
  if (ranNothing(result))
    return (
      <>
        <Block label={VERDICT_NAMES[verdict]} text={result.message} />
        {fault}
      </>
    );
  const leading = leadingCase(result);
  return (
    <>
      {leading && <Lead title={`Case ${caseId(leading)}`} item={leading} />}
      {fault}
      {counterexample && <Lead title="An input on which it fails" item={counterexample} />}
      {searchNote && <p class="hint">{searchNote}</p>}
      {result.groups.map((group) => (
        <Group result={result} group={group} leading={leading} />
      ))}
    </>
  );
}
