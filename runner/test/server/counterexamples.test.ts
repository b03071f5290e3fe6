import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCourse } from '../support/course.ts';
import { WRONG } from '../support/server.ts';
import { SUM_C, until } from '../support/umpire.ts';

let course;

beforeAll(async () => {
  course = await startCourse(['s01', 's02'], {
    'problems/sum/problem.yaml': 'feedback: { counterexample: true }',
    'problems/sum/cases.yaml':
      'samples: [{ input: 1 2, output: 3 }]\nhidden: [{ input: 987654 1 }, { generate: { top: 1..1000 } }]',
    'problems/sum/generate.ts':
      "export default (random, { top }) => random.array(2, () => random.int(0, top)).join(' ');",
  });
});
afterAll(() => course.server.stop());

const submit = async (name, source) => (await course.server.submit(course.tokens[name], source)).json.id;
const look = async (name, id) => (await course.as(name, 'GET', `submissions/${id}`)).json;
const settled = (name, id) =>
  until(async () => {
    const view = await look(name, id);
    return view.status === 'done' && !view.searching && view.result;
  });

test('a counterexample comes after all verdicts, for the newest submission, and not while the problem is closed', async () => {
  const sleeper = await submit(
    's02',
    `#include <unistd.h>\n${SUM_C.replace('printf', 'if (a == 1) sleep(1); printf')}`,
  );
  const [older, newest] = [await submit('s01', WRONG), await submit('s01', WRONG)];
  const result = await settled('s01', newest);
  expect((await look('s02', sleeper)).verdict).toBe('AC');
  const [a, b] = result.counterexample.input.split(' ').map(Number);
  expect(a).toBeGreaterThan(9);
  expect(result.counterexample).toMatchObject({ expected: `${a + b}\n`, actual: `${a}\n` });
  expect(JSON.stringify(result)).not.toContain('987654');
  const earlier = await settled('s01', older);
  expect(earlier).toMatchObject({ verdict: 'WA', score: result.score });
  expect(earlier.counterexample).toBeUndefined();
  expect((await course.as('s02', 'GET', `submissions/${newest}`)).status).toBe(404);

  const exam = { title: 'Exam', problems: ['sum'], opensAt: '2999-01-01T00:00:00Z' };
  expect((await course.as('teacher', 'POST', 'assignments', exam)).status).toBeLessThan(300);
  expect((await look('s01', newest)).result.counterexample).toBeUndefined();
  expect((await look('teacher', newest)).result.counterexample).toEqual(result.counterexample);
});
