/** The parts of an assignment's form that name students. */
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { User } from '../page.ts';
import { type DraftProps, withItem } from './draft.ts';
import { NumberField, RemoveButton, TextField, TimeField } from './fields.tsx';

type Student = Pick<User, 'name' | 'fullName'>;
type Props = DraftProps & { students: Student[] };

const LIST_ID = 'students';

export function StudentList({ students }: { students: Student[] }): VNode {
  return (
    <datalist id={LIST_ID}>
      {students.map(({ name, fullName }) => (
        <option value={name} label={fullName} />
      ))}
    </datalist>
  );
}

function shownName(students: Student[], name: string): string {
  const fullName = students.find((student) => student.name === name)?.fullName ?? name;
  return fullName === name ? name : `${fullName} (${name})`;
}

interface PickerProps extends Pick<Props, 'students'> {
  label: string;
  /** A team's name stands for its members. */
  teams?: Props['draft']['teams'];
  /** Returns why not, if they cannot be added. */
  add(names: string[]): string | undefined;
}

function Picker({ label, students, teams = [], add }: PickerProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  const pick = (): void => {
    const input = field.current as HTMLInputElement;
    const typed = input.value.trim().normalize();
    const matching = (key: keyof Student): Student[] =>
      students.filter((student) => student[key].toLowerCase() === typed.toLowerCase());
    const found = [matching('name'), matching('fullName')].find(({ length }) => length > 0) ?? [];
    const names = found.length === 1 ? [found[0].name] : teams.find(({ name }) => name === typed)?.members;
    const refusal = names ? add(names) : 'Choose one student from the list.';
    if (refusal === undefined) input.value = '';
    input.setCustomValidity(refusal && typed ? refusal : '');
    input.reportValidity();
    input.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    pick();
  };
  // A name that was typed but not added would be lost on saving.
  const onInput = (): void =>
    field.current?.setCustomValidity(field.current.value ? 'Press Add, or empty this field.' : '');
  return (
    <div class="row">
      <input
        ref={field}
        list={LIST_ID}
        aria-label={label}
        placeholder={label}
        onKeyDown={onKeyDown}
        onInput={onInput}
      />
      <button type="button" onClick={pick}>
        Add
      </button>
    </div>
  );
}

function unlisted(names: string[], listed: { user: string }[]): string[] {
  return names.filter((name) => !listed.some(({ user }) => user === name));
}

export function Extensions({ draft: { extensions, deadline, teams }, change, students }: Props): VNode {
  const add = (names: string[]): undefined => {
    change({ extensions: [...extensions, ...unlisted(names, extensions).map((user) => ({ user, deadline }))] });
  };
  return (
    <fieldset>
      <legend>Extensions</legend>
      {extensions.map((own, at) => (
        <div class="row" key={own.user}>
          <span>{shownName(students, own.user)}</span>
          <TimeField
            isEnd
            required
            aria-label={`Deadline of ${own.user}`}
            value={own.deadline}
            onValue={(time) => change({ extensions: withItem(extensions, at, { deadline: time }) })}
          />
          <RemoveButton
            what={`the extension of ${own.user}`}
            remove={() => change({ extensions: extensions.toSpliced(at, 1) })}
          />
        </div>
      ))}
      <Picker label="Extend for a student or team" students={students} teams={teams} add={add} />
    </fieldset>
  );
}

export function Penalties({ draft: { penalties, teams }, change, students }: Props): VNode {
  const add = (names: string[]): undefined => {
    change({ penalties: [...penalties, ...unlisted(names, penalties).map((user) => ({ user, penalty: '0' }))] });
  };
  return (
    <fieldset>
      <legend>Fixed penalties</legend>
      <small>Each replaces every late rule, and comes off even work that was on time. 0% waives the late rules.</small>
      {penalties.map((own, at) => (
        <div class="row" key={own.user}>
          <span>{shownName(students, own.user)}</span>
          <NumberField
            required
            max={100}
            aria-label={`Penalty of ${own.user}`}
            value={own.penalty}
            onValue={(penalty) => change({ penalties: withItem(penalties, at, { penalty }) })}
          />
          %
          <RemoveButton
            what={`the penalty of ${own.user}`}
            remove={() => change({ penalties: penalties.toSpliced(at, 1) })}
          />
        </div>
      ))}
      <Picker label="Fix for a student or team" students={students} teams={teams} add={add} />
    </fieldset>
  );
}

export function Teams({ draft: { teams }, change, students }: Props): VNode {
  const adder = (put: (names: string[]) => void) => (names: string[]) => {
    const taken = teams.find(({ members }) => members.includes(names[0]));
    if (taken) return `${names[0]} is in ${taken.name} already.`;
    put(names);
    return undefined;
  };
  const setMembers = (at: number, members: string[]): void =>
    change({ teams: members.length > 0 ? withItem(teams, at, { members }) : teams.toSpliced(at, 1) });
  const start = (members: string[]): void => {
    let number = teams.length + 1;
    while (teams.some(({ name }) => name === `Team ${number}`)) number++;
    change({ teams: [...teams, { name: `Team ${number}`, members }] });
  };
  return (
    <fieldset>
      <legend>Teams</legend>
      <small>A team’s best work counts for all its members.</small>
      {teams.map(({ name, members }, at) => (
        <div class="row team">
          <TextField
            required
            aria-label={`Name of team ${at + 1}`}
            value={name}
            onValue={(typed) => change({ teams: withItem(teams, at, { name: typed }) })}
          />
          {members.map((member, place) => (
            <span class="member" key={member}>
              {shownName(students, member)}
              <RemoveButton
                what={`${member} from ${name}`}
                remove={() => setMembers(at, members.toSpliced(place, 1))}
              />
            </span>
          ))}
          <Picker
            label={`Add to ${name}`}
            students={students}
            add={adder((names) => setMembers(at, [...members, ...names]))}
          />
        </div>
      ))}
      <Picker label="Start a team with a student" students={students} add={adder(start)} />
    </fieldset>
  );
}
