import './student.css';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { parseArgsStringToArgv } from 'string-argv';
import { Button, Form } from '../actions.tsx';
import { api, dataOf } from '../api.ts';
import { Loaded, useLoad } from '../loading.tsx';
import { addressOf, type PageProps, type User } from '../page.ts';
import { Deadlines } from './deadlines.tsx';
import { keyFor, useDraft } from './drafts.ts';
import { Files } from './files.tsx';
import { useSubmission } from './follow.ts';
import { History, useHistory } from './history.tsx';
import { Status } from './result.tsx';
import { submit, type Work } from './send.ts';
import type { LanguageView, ProblemView } from './shapes.ts';
import { Statement } from './statement.tsx';
import { keep, recall } from './storage.ts';

type OwnRun = { input?: string; arguments?: string[] };

interface ResultProps {
  id: number;
  user: User;
  kind: 'trial' | 'result';
  /** Whether it was sent from this page, and so should come into view. */
  isNew: boolean;
  onDone?(): void;
  children: ComponentChildren;
}

function ResultCard({ id, user, kind, isNew, onDone, children }: ResultProps): VNode {
  const [following, card] = [useSubmission(id), useRef<HTMLElement>(null)];
  const isDone = following.data?.status === 'done';
  useEffect(() => {
    // One who has gone back to typing is left there.
    const isTyping = document.activeElement?.closest('#editor');
    if (isNew && !isTyping) card.current?.scrollIntoView({ block: 'nearest' });
    if (isDone && isNew) onDone?.();
  }, [isDone]);
  return (
    <section id={kind} class="card" ref={card}>
      <p class="quiet caption">{children}</p>
      <Status following={following} user={user} />
    </section>
  );
}

function OwnRunForm({ problem, run }: { problem: ProblemView; run(own: OwnRun): Promise<void> }): VNode {
  const sample = problem.samples.find(({ code }) => !code);
  const given = Object.keys(sample?.files ?? {});
  const send = (fields: FormData): Promise<void> => {
    const words = fields.get('arguments');
    return run({
      input: `${fields.get('input')}`,
      arguments: words === null ? undefined : parseArgsStringToArgv(`${words}`),
    });
  };
  return (
    <details class="own-run">
      <summary>Your own input</summary>
      <Form action={send}>
        {problem.trials.arguments && (
          <label>
            Arguments <small>Put quotes around one that has a space.</small>
            <input name="arguments" defaultValue={sample?.arguments} spellcheck={false} autocapitalize="none" />
          </label>
        )}
        <textarea
          name="input"
          rows={4}
          spellcheck={false}
          aria-label="Your own input"
          placeholder="Standard input"
          defaultValue={sample?.input}
        />
        {given.length > 0 && <p class="quiet">The program also gets the first sample’s files: {given.join(', ')}.</p>}
        <button type="submit">Run on this input</button>
      </Form>
    </details>
  );
}

interface SolutionProps {
  user: User;
  problem: ProblemView;
  language: LanguageView;
  onTrial(id: number): void;
  onSubmission(id: number): void;
}

function Solution({ user, problem, language, onTrial, onSubmission }: SolutionProps): VNode {
  const draft = useDraft(user.name, problem.id, language.id, language.files);
  const work = (): Work => ({ problem: problem.id, language: language.id, files: draft.files });
  const run = async (own: OwnRun = {}): Promise<void> =>
    onTrial((await dataOf(api.POST('/api/trials', { body: { ...work(), ...own } }))).id);
  return (
    <>
      <Files problem={problem} language={language} draft={draft} />
      {problem.trials.input && <OwnRunForm problem={problem} run={run} />}
      <div class="filters actions">
        {problem.trials.samples && <Button action={() => run()}>Run the samples</Button>}
        <Button class="primary" action={async () => onSubmission(await submit(work()))}>
          Submit
        </Button>
        {user.teacher && <a href={addressOf('rejudge', problem.id)}>Rejudge…</a>}
      </div>
    </>
  );
}

function Problem({ user, problem }: { user: User; problem: ProblemView }): VNode {
  const { id, languages } = problem;
  const [wanted, setWanted] = useState(recall(keyFor('language', id)));
  const [language = languages.at(0)] = [wanted, recall('language'), 'python'].flatMap((choice) =>
    languages.filter((one) => one.id === choice),
  );
  const choose = (chosen: string): void => {
    keep('language', chosen);
    setWanted(chosen);
  };
  // A draft must still be in view after another language was chosen for another problem.
  useEffect(() => {
    if (!language) return;
    keep(keyFor('language', id), language.id);
    setWanted(language.id);
  }, [language?.id]);
  const listing = useHistory({ problem: id });
  const [trial, setTrial] = useState<number>();
  const [sent, setSent] = useState<number>();
  const newest = useRef<number | undefined>(undefined);
  if (listing.turned.length === 0) newest.current ??= listing.data?.find((entry) => entry.user === user.name)?.id;
  const shown = sent ?? newest.current;
  const onSubmission = (submission: number): void => {
    setSent(submission);
    setTrial(undefined);
    if (listing.turned.length > 0) listing.turnTo([]);
    else void listing.reload();
  };
  return (
    <div class="columns">
      <section class="card">
        <Deadlines problem={problem} />
        <Statement problem={problem} language={language} />
      </section>
      <div>
        <section class="card">
          {language ? (
            <>
              <div class="filters">
                <select
                  aria-label="Programming language"
                  value={language.id}
                  onChange={({ currentTarget }) => choose(currentTarget.value)}
                >
                  {languages.map((one) => (
                    <option value={one.id}>{one.name}</option>
                  ))}
                </select>
                <small>Esc, then Tab, leaves the editor</small>
              </div>
              <Solution
                user={user}
                problem={problem}
                language={language}
                onTrial={setTrial}
                onSubmission={onSubmission}
              />
            </>
          ) : (
            <p>This server has no language in which this problem can be judged. Tell your teacher.</p>
          )}
        </section>
        {trial !== undefined && (
          <ResultCard key={trial} id={trial} user={user} kind="trial" isNew>
            <b>Trial run.</b> This is not a submission, and counts for nothing.
          </ResultCard>
        )}
        {shown !== undefined && (
          <ResultCard key={shown} id={shown} user={user} kind="result" isNew={shown === sent} onDone={listing.reload}>
            Your last submission, <a href={addressOf('submission', shown)}>#{shown}</a>
          </ResultCard>
        )}
        <section id="history" class="card">
          <h2>Submissions</h2>
          <History listing={listing} user={user} />
        </section>
      </div>
    </div>
  );
}

export function ProblemPage({ user, id }: PageProps): VNode {
  const load = useLoad(() => dataOf(api.GET('/api/problems/{id}', { params: { path: { id } } })));
  return <Loaded load={load}>{(problem) => <Problem user={user} problem={problem} />}</Loaded>;
}
