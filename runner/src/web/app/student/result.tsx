/** How a submission or a trial stands. A trial shows no verdict and no score, so that it cannot pass for a submission. */
import type { ComponentChildren, VNode } from 'preact';
import type { CaseResult, Result } from '../../../model/report.ts';
import { decidingCase } from '../../../model/scoring.ts';
import { counted, formatTime } from '../../../model/units.ts';
import { VERDICT_NAMES } from '../../../model/verdict.ts';
import { scoreText } from '../../../reporters/text.ts';
import { Badge } from '../../components/badge.tsx';
import { Cases } from '../../components/cases.tsx';
import { Block, Evidence } from '../../components/evidence.tsx';
import { Loaded } from '../loading.tsx';
import { addressOf, type User } from '../page.ts';
import type { Following } from './follow.ts';
import type { SubmissionView } from './shapes.ts';

function Headline({ children }: { children: ComponentChildren }): VNode {
  return (
    <div role="status">
      <h2>{children}</h2>
    </div>
  );
}

function Progress({ view: { progress, trial } }: { view: SubmissionView }): VNode {
  if (!progress) return <Headline>{trial ? 'Waiting for its turn…' : 'Received, and waiting for its turn…'}</Headline>;
  const { total, cases } = progress;
  return (
    <>
      <h2>
        {trial ? 'Running…' : 'Judging…'}{' '}
        <small>
          {cases.length} of {total}
        </small>
      </h2>
      <progress max={total} value={cases.length} />
      {!trial &&
        cases.slice(-8).map(({ group, name, verdict }) => (
          <div class="case">
            <Badge verdict={verdict} />
            <span class="name">
              {group}/{name}
            </span>
          </div>
        ))}
    </>
  );
}

function JudgeError({ view, result, user }: { view: SubmissionView; result: Result; user: User }): VNode {
  const advice = view.trial
    ? 'Try again in a while. You can still submit.'
    : 'It is saved with the time you sent it, and has no score yet. Tell your teacher, who can have it judged again.';
  return (
    <>
      <Headline>The judge could not {view.trial ? 'run' : 'score'} this</Headline>
      {user.teacher ? (
        <>
          <Block label="The cause, which students do not see" text={result.message} />
          <a href={addressOf('rejudge', view.problem)}>Rejudge this problem</a> once that is mended.
        </>
      ) : (
        <p>This says nothing about whether your code is right. {advice}</p>
      )}
    </>
  );
}

function TrialCase({ item, isOpen, isOwn }: { item: CaseResult; isOpen: boolean; isOwn: boolean }): VNode {
  const { verdict, name, cpuMs, wallMs } = item;
  const outcome = verdict === 'AC' ? (isOwn ? 'ran to its end' : 'as expected') : VERDICT_NAMES[verdict];
  return (
    <details open={isOpen}>
      <summary class="case">
        <span class="name">
          {isOwn ? 'Your run' : name}: <b class={verdict === 'AC' ? '' : verdict}>{outcome}</b>
        </span>
        <span>{formatTime(cpuMs ?? wallMs)}</span>
      </summary>
      <div class="evidence">
        <Evidence item={item} />
        {Object.entries(item.written ?? {}).map(
          ([file, text]) => file !== item.file && <Block label={`It wrote ${file}`} text={text || '(empty)'} />,
        )}
        {verdict === 'AC' && !item.actual && !item.stdout && !item.stderr && <p class="quiet">It printed nothing.</p>}
      </div>
    </details>
  );
}

function TrialResult({ result, isOwn }: { result: Result; isOwn: boolean }): VNode {
  const { cases, verdict, message } = result;
  const deciding = decidingCase(cases);
  if (verdict !== 'AC' && !deciding)
    return (
      <>
        <Headline>It could not be run</Headline>
        <Block label={VERDICT_NAMES[verdict]} text={message} />
      </>
    );
  const passed = cases.filter((item) => item.verdict === 'AC').length;
  return (
    <>
      <Headline>
        {isOwn ? 'Its output is not checked' : `${passed} of ${counted(cases.length, 'sample')} as expected`}
      </Headline>
      {cases.map((item) => (
        <TrialCase item={item} isOwn={isOwn} isOpen={item === deciding || cases.length === 1 || Boolean(item.stderr)} />
      ))}
    </>
  );
}

function Outcome({ view, user }: { view: SubmissionView; user: User }): VNode {
  const { result, trial, late, problemOpen } = view;
  if (!result && view.status === 'done')
    return <p class="quiet">This problem is closed for now, so the result is not shown.</p>;
  if (!result) return <Progress view={view} />;
  if (result.verdict === 'JE') return <JudgeError view={view} result={result} user={user} />;
  if (trial) return <TrialResult result={result} isOwn={trial === 'input'} />;
  return (
    <>
      <Headline>
        <Badge verdict={result.verdict} /> {VERDICT_NAMES[result.verdict]}{' '}
        {result.maxScore > 0 && <span class="mark">{scoreText(result)}</span>}
      </Headline>
      {late && (
        <p class="hint">
          This came after your deadline. The score here is before the assignment’s rules for late work.
        </p>
      )}
      {view.searching && (
        <p class="quiet">Looking for a small input that your solution fails on. That does not change the score.</p>
      )}
      {problemOpen ? (
        <Cases result={result} />
      ) : (
        <p class="quiet">This problem is closed for now, so its cases are not shown.</p>
      )}
    </>
  );
}

export function Status({ following, user }: { following: Following; user: User }): VNode {
  return (
    <>
      {following.isCutOff && (
        <p class="hint" role="alert">
          The server cannot be reached just now. What you sent is saved, and this page keeps asking for its result.
        </p>
      )}
      <Loaded load={following}>{(view) => <Outcome view={view} user={user} />}</Loaded>
    </>
  );
}
