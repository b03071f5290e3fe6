/** The teacher's page for marking an assignment, one student at a time. */
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../model/units.ts';
import { Points } from '../../components/mark.tsx';
import { Button } from '../actions.tsx';
import { type Answer, api, dataOf } from '../api.ts';
import { confirmed } from '../confirm.tsx';
import { Loaded, useLoad } from '../loading.tsx';
import { notify } from '../notice.tsx';
import { addressOf, type PageProps } from '../page.ts';
import { CommentedCode, submissionsWithDrafts } from './comments.tsx';
import { type Drafts, studentsWithDrafts, useDrafts } from './drafts.ts';
import { KeyHelp, useKeys } from './keys.tsx';
import { MarksForm, type Review } from './marks-form.tsx';
import { Problems } from './work.tsx';

type Progress = Answer<'get', '/api/assignments/{id}/review'>;
type State = Review['state'];

const STATES: Record<State, string> = {
  missing: 'nothing handed in',
  unmarked: 'not marked',
  changed: 'new work since it was marked',
  marked: 'marked',
};

function isToDo({ state }: { state: State }): boolean {
  return state === 'unmarked' || state === 'changed';
}

interface StudentProps {
  assignment: string;
  name: string;
  drafts: Drafts;
  onKnown(review: Review, forTeam?: boolean): void;
  moveOn(): void;
}

function Student({ assignment, name, drafts, onKnown, moveOn }: StudentProps): VNode {
  const load = useLoad(() => {
    const params = { path: { id: assignment, name }, query: { also: submissionsWithDrafts(drafts).join() } };
    return dataOf(api.GET('/api/assignments/{id}/review/{name}', { params }));
  });
  useEffect(() => load.data && onKnown(load.data), [load.data]);
  const editing = { assignment, drafts, reload: load.reload };
  return (
    <Loaded load={load}>
      {(review) => (
        <>
          <h2 class="student">
            {review.fullName}{' '}
            <small>
              {review.fullName !== name && `${name} · `}
              {STATES[review.state]}
            </small>{' '}
            <Points mark={review.own.total} worth={review.worth} />
          </h2>
          <div class="review">
            <div>
              <Problems
                marked={review}
                reader="teacher"
                code={(work) => <CommentedCode work={work} editing={editing} />}
              />
            </div>
            <MarksForm review={review} editing={editing} onSaved={onKnown} moveOn={moveOn} />
          </div>
        </>
      )}
    </Loaded>
  );
}

function Release({
  id,
  released,
  left,
  reload,
}: {
  id: string;
  released: boolean;
  left: number;
  reload(): unknown;
}): VNode {
  const change = async (): Promise<void> => {
    const rest = left > 0 ? ` ${counted(left, 'student is', 'students are')} yet to be marked.` : '';
    const question = `Show every student their comments and marks, and from now on each change to them?${rest}`;
    if (!released && !(await confirmed(question, 'Release'))) return;
    await api.PUT('/api/assignments/{id}/release', { params: { path: { id } }, body: { released: !released } });
    await reload();
  };
  return (
    <span class="release">
      {released ? 'Students see what you save.' : 'Students see none of this yet.'}{' '}
      <Button action={change}>{released ? 'Take back' : 'Release'}</Button>
    </span>
  );
}

function Marking({
  user,
  id,
  rest: [name = ''],
  progress,
  reload,
}: PageProps & { progress: Progress; reload(): unknown }): VNode {
  // Working out the whole class takes long, so the list is corrected from each student's own answer.
  const [known, setKnown] = useState<{ of?: Progress; states: [string, State][] }>({ states: [] });
  const states = new Map(known.of === progress ? known.states : []);
  const students = progress.students.map((own) => ({ ...own, state: states.get(own.name) ?? own.state }));
  const drafts = useDrafts(user.name, id, name);
  const shown = useRef(name);
  shown.current = name;
  const at = students.findIndex((own) => own.name === name);
  const left = students.filter(isToDo);
  const done = students.filter(({ state }) => state === 'marked').length;
  const go = (student: { name: string } | undefined, otherwise = ''): void => {
    notify(student ? '' : otherwise);
    if (student) location.hash = addressOf('mark', id, student.name);
  };
  const toUnmarked = (skipped: string[] = []): void => {
    const others = [...students.slice(at + 1), ...students.slice(0, Math.max(0, at))];
    go(
      others.find((own) => isToDo(own) && !skipped.includes(own.name)),
      'Nobody else is left to mark',
    );
  };
  const markedWithTeam = useRef<string[]>([]);
  const onKnown = (review: Review, forTeam?: boolean): void => {
    if (forTeam !== undefined) markedWithTeam.current = forTeam ? review.teamMates : [];
    const names = [review.name, ...(forTeam ? review.teamMates : [])];
    setKnown((before) => ({
      of: progress,
      states: [
        ...new Map([
          ...(before.of === progress ? before.states : []),
          ...names.map((own): [string, State] => [own, review.state]),
        ]),
      ],
    }));
  };
  const focus = (selector: string) => () => document.querySelector<HTMLElement>(selector)?.focus();
  const keys = {
    k: () => go(students[at - 1], 'This is the first student'),
    j: () => go(students[at + 1], 'This is the last student'),
    u: () => toUnmarked(),
    c: focus('.number button'),
    m: focus('.given input'),
  };
  useKeys(keys);
  useEffect(() => {
    const first = left[0] ?? students[0];
    if (!name && first) location.replace(addressOf('mark', id, first.name));
    scrollTo(0, 0);
  }, [name]);
  const unsaved = studentsWithDrafts(user.name, id).filter((other) => other !== name);
  return (
    <>
      <h1>
        Marking <a href={addressOf('grades', id)}>{progress.title}</a>
      </h1>
      <div class="filters marking">
        <Button action={keys.k}>
          Previous <kbd>K</kbd>
        </Button>
        <Button action={keys.j}>
          Next <kbd>J</kbd>
        </Button>
        <Button action={keys.u}>
          Next unmarked <kbd>U</kbd>
        </Button>
        <select aria-label="Student" value={name} onChange={({ currentTarget }) => go({ name: currentTarget.value })}>
          {students.map((own) => (
            <option key={own.name} value={own.name}>
              {own.fullName}
              {own.fullName !== own.name && ` (${own.name})`}: {STATES[own.state]}
            </option>
          ))}
        </select>
        <label>
          <progress max={done + left.length || 1} value={done} /> {done} of {done + left.length} marked
        </label>
        <Release id={id} released={progress.released} left={left.length} reload={reload} />
      </div>
      <KeyHelp />
      {unsaved.length > 0 && (
        <p class="hint">
          You typed something that is not saved for{' '}
          {unsaved.map((other, place) => (
            <>
              {place > 0 && ', '}
              <a href={addressOf('mark', id, other)}>{other}</a>
            </>
          ))}
          .
        </p>
      )}
      {students.length === 0 && <p class="card">There are no students yet.</p>}
      {name && (
        <Student
          key={name}
          assignment={id}
          name={name}
          drafts={drafts}
          onKnown={onKnown}
          moveOn={() => shown.current === name && toUnmarked(markedWithTeam.current)}
        />
      )}
    </>
  );
}

export function MarkPage(props: PageProps): VNode {
  const load = useLoad(() => dataOf(api.GET('/api/assignments/{id}/review', { params: { path: { id: props.id } } })));
  return <Loaded load={load}>{(progress) => <Marking {...props} progress={progress} reload={load.reload} />}</Loaded>;
}
