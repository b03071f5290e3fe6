import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Form } from '../actions.tsx';
import { type Answer, api, dataOf } from '../api.ts';
import { Loaded, useLoad } from '../loading.tsx';
import { notify } from '../notice.tsx';
import { when } from '../page.ts';
import { type Account, labelOf } from './matching.tsx';
import { followAccount } from './passwords.tsx';

type Fields = Answer<'post', '/api/users/{name}/merge/preview'>['conflicts'][number]['from'];

function inWords(name: string): string {
  return name.replaceAll('_', ' ');
}

function fieldsText(fields: Fields, titles: Map<unknown, string>): string {
  return Object.entries(fields)
    .filter(([, value]) => value !== null && value !== '')
    .map(([name, value]) => {
      if (name === 'assignment_id') return titles.get(value);
      if (name === 'column') return value;
      if (name === 'penalty') return `${value}% off`;
      const isTime = typeof value === 'number' && /^deadline$|_at$/.test(name);
      return `${inWords(name)} ${isTime ? when(new Date(value).toISOString()) : value}`;
    })
    .join(', ');
}

/** Shows what a merge would do before it is done. */
export function Merge({ pair, onDone }: { pair: Account[]; onDone(): unknown }): VNode {
  const [staying, setStaying] = useState(0);
  const [into, from] = [pair[staying], pair[1 - staying]];
  const params = { path: { name: from.name } };
  const preview = useLoad(async () => {
    const [outcome, assignments] = await Promise.all([
      dataOf(api.POST('/api/users/{name}/merge/preview', { params, body: { into: into.name } })),
      dataOf(api.GET('/api/assignments')),
    ]);
    return { ...outcome, staying, titles: new Map<unknown, string>(assignments.map(({ id, title }) => [id, title])) };
  }, [staying]);
  const merge = async (fields: FormData): Promise<void> => {
    const keep = (fields.get('keep') ?? undefined) as 'from' | 'into' | undefined;
    await api.POST('/api/users/{name}/merge', { params, body: { into: into.name, keep } });
    followAccount(from.name);
    await onDone();
    notify(`The work of ${from.name} now belongs to ${into.name}.`);
  };
  return (
    <Form class="narrow" action={merge}>
      <label>
        The account that stays
        <select value={staying} onChange={({ currentTarget }) => setStaying(Number(currentTarget.value))}>
          {pair.map((account, at) => (
            <option value={at}>{labelOf(account)}</option>
          ))}
        </select>
      </label>
      <Loaded load={{ ...preview, data: preview.data?.staying === staying ? preview.data : undefined }}>
        {({ records, conflicts, titles }) => (
          <>
            <p class="message">
              {labelOf(from)} is removed, and this cannot be undone. What moves:{' '}
              {records.map(({ table, count }) => `${inWords(table)} (${count})`).join(', ') || 'nothing'}.
            </p>
            {conflicts.length > 0 && (
              <fieldset>
                <legend>The accounts disagree. Only one side can stay.</legend>
                {(['into', 'from'] as const).map((side) => (
                  <div>
                    <label>
                      <input type="radio" name="keep" value={side} required /> Keep what {{ into, from }[side].name} has
                    </label>
                    <ul>
                      {conflicts.map((conflict) => (
                        <li>
                          {inWords(conflict.table)}, {fieldsText(conflict.subject, titles)}:{' '}
                          {fieldsText(conflict[side], titles)}
                        </li>
                      ))}
                    </ul>
                  </div>
                ))}
              </fieldset>
            )}
            <button type="submit" class="primary">
              Merge into {into.name}
            </button>
          </>
        )}
      </Loaded>
    </Form>
  );
}
