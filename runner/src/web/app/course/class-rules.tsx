/** The parts of an assignment's form that hold for the whole class. */
import type { VNode } from 'preact';
import type { Answer } from '../api.ts';
import { type Draft, type DraftProps, withItem } from './draft.ts';
import { Labelled, NumberField, RemoveButton, TextField, TimeField } from './fields.tsx';

export type Problem = Answer<'get', '/api/problems'>[number];

export function ProblemChoices({
  draft,
  change,
  problems,
  gone,
}: DraftProps & { problems: Problem[]; gone: string[] }): VNode {
  const chosen = draft.problems;
  const choices = [...problems, ...gone.map((id) => ({ id, title: `${id} (its folder is gone)`, maxScore: '' }))];
  return (
    <fieldset>
      <legend>Problems</legend>
      {choices.map(({ id, title, maxScore }) => {
        const at = chosen.findIndex((own) => own.id === id);
        const toggle = (): void =>
          change({ problems: at < 0 ? [...chosen, { id, worth: '' }] : chosen.toSpliced(at, 1) });
        return (
          <div class="row" key={id}>
            <label class="grows">
              <input type="checkbox" checked={at >= 0} onChange={toggle} /> {title}
            </label>
            {at >= 0 && (
              <>
                worth
                <NumberField
                  aria-label={`Worth of ${title}`}
                  placeholder={String(maxScore)}
                  value={chosen[at].worth}
                  onValue={(worth) => change({ problems: withItem(chosen, at, { worth }) })}
                />
              </>
            )}
          </div>
        );
      })}
    </fieldset>
  );
}

export function ManualColumns({ draft: { manual }, change }: DraftProps): VNode {
  return (
    <fieldset>
      <legend>Marked by hand</legend>
      {manual.map(({ id, worth }, at) => (
        <div class="row">
          <TextField
            required
            aria-label={`Name of column ${at + 1}`}
            placeholder="style"
            value={id}
            onValue={(typed) => change({ manual: withItem(manual, at, { id: typed }) })}
          />
          worth
          <NumberField
            required
            aria-label={`Worth of column ${at + 1}`}
            value={worth}
            onValue={(typed) => change({ manual: withItem(manual, at, { worth: typed }) })}
          />
          <RemoveButton what={`column ${at + 1}`} remove={() => change({ manual: manual.toSpliced(at, 1) })} />
        </div>
      ))}
      <div class="row">
        <button type="button" onClick={() => change({ manual: [...manual, { id: '', worth: '' }] })}>
          Add a column
        </button>
      </div>
    </fieldset>
  );
}

export function LateWork({ draft, change }: DraftProps): VNode {
  const bound = (key: 'graceMinutes' | 'penalty' | 'perDay' | 'endDays' | 'endTime' | 'zone') => ({
    value: draft[key],
    onValue: (value: string) => change({ [key]: value }),
  });
  const { takesLateWork, end } = draft;
  return (
    <fieldset>
      <legend>Late work</legend>
      <label>
        <input type="checkbox" checked={takesLateWork} onChange={() => change({ takesLateWork: !takesLateWork })} />{' '}
        Late work earns marks
      </label>
      {takesLateWork && (
        <div class="fields">
          <Labelled text="Grace, in minutes">
            <NumberField placeholder="0" {...bound('graceMinutes')} />
          </Labelled>
          <Labelled text="Penalty, in %">
            <NumberField placeholder="0" max={100} {...bound('penalty')} />
          </Labelled>
          <Labelled text="And for each day begun, in %">
            <NumberField placeholder="0" max={100} {...bound('perDay')} />
          </Labelled>
          <label>
            It earns nothing
            <select value={end} onChange={({ currentTarget }) => change({ end: currentTarget.value as Draft['end'] })}>
              <option value="never">once the problem is set again</option>
              <option value="days">after some days</option>
              <option value="time">after a fixed time</option>
            </select>
          </label>
          {end === 'days' && (
            <Labelled text="Days after the deadline">
              <NumberField required {...bound('endDays')} />
            </Labelled>
          )}
          {end === 'time' && (
            <Labelled text="Last time for late work">
              <TimeField isEnd required {...bound('endTime')} />
            </Labelled>
          )}
          <Labelled text="Zone that counts the days">
            <TextField required {...bound('zone')} />
          </Labelled>
        </div>
      )}
    </fieldset>
  );
}
