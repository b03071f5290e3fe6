import type { VNode } from 'preact';
import { counted } from '../../../model/units.ts';
import { Form } from '../actions.tsx';
import { api, dataOf } from '../api.ts';
import { confirmed } from '../confirm.tsx';
import { Loaded, useLoad } from '../loading.tsx';
import { notify } from '../notice.tsx';

/** Asks what has become of each problem whose folder is gone, or of those among `only`. */
export function GoneProblems({ only, onMoved }: { only?: string[]; onMoved(): unknown }): VNode {
  const load = useLoad(() => Promise.all([dataOf(api.GET('/api/gone-problems')), dataOf(api.GET('/api/problems'))]));
  const move = async (from: string, to: string): Promise<void> => {
    const question = `The submissions to ${from} will count as submissions to ${to}, in every assignment. This cannot be undone.`;
    if (!(await confirmed(question, 'Move them'))) return;
    const { submissions } = await dataOf(api.POST('/api/gone-problems/move', { body: { from, to } }));
    await Promise.all([load.reload(), onMoved()]);
    notify(`${counted(submissions, 'submission')} moved to ${to}`);
  };
  return (
    <Loaded load={load}>
      {([gone, problems]) =>
        gone
          .filter(({ id }) => only?.includes(id) ?? true)
          .map(({ id, suggestion }) => (
            <Form key={id} class="card" action={(fields) => move(id, String(fields.get('to')))}>
              <p class="hint">
                The folder of <b>{id}</b> is gone. Its marks stand, but nobody can submit to it.
              </p>
              <div class="filters">
                <label>
                  It is now{' '}
                  <select name="to" required>
                    <option value="">Choose a problem</option>
                    {problems.map((problem) => (
                      <option value={problem.id} selected={problem.id === suggestion}>
                        {problem.id}
                      </option>
                    ))}
                  </select>
                </label>
                <button type="submit">Move its submissions</button>
              </div>
            </Form>
          ))
      }
    </Loaded>
  );
}
