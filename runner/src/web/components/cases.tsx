/** One submission's result, as every page shows it. */
import type { VNode } from 'preact';
import { type CaseResult, type GroupResult, type Result, usedTimeMs } from '../../model/report.ts';
import { decidingCase, groupVerdict } from '../../model/scoring.ts';
import { formatMemory, formatTime } from '../../model/units.ts';
import { VERDICT_NAMES } from '../../model/verdict.ts';
import { scoreText } from '../../reporters/text.ts';
import { Badge } from './badge.tsx';
import { Block, Evidence } from './evidence.tsx';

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

function Case({ item, group: { limits }, isOpen }: { item: CaseResult; group: GroupResult; isOpen: boolean }): VNode {
  const row = (
    <>
      <Badge verdict={item.verdict} />
      <span class="name">{item.name}</span>
      {item.verdict !== 'SKIP' && (
        <>
          <Gauge used={usedTimeMs(item)} limit={limits.timeMs} format={formatTime} />
          <Gauge used={item.memoryKb} limit={limits.memoryKb} format={formatMemory} />
        </>
      )}
    </>
  );
  if (!(item.message || item.stdout || item.repeats || item.input || item.actual || item.code))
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

function Group({ result, group }: { result: Result; group: GroupResult }): VNode {
  const deciding = decidingCase(result.cases);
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
      {result.cases
        .filter((item) => item.group === group.name)
        .map((item) => (
          <Case item={item} group={group} isOpen={item === deciding || result.cases.length === 1} />
        ))}
    </section>
  );
}

export function Cases({ result }: { result: Result }): VNode {
  const ranNothing = result.verdict !== 'AC' && !decidingCase(result.cases);
  if (ranNothing) return <Block label={VERDICT_NAMES[result.verdict]} text={result.message} />;
  return (
    <>
      {result.groups.map((group) => (
        <Group result={result} group={group} />
      ))}
    </>
  );
}
