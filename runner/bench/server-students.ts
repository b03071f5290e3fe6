/**
 * Ten students who read pages and submit, twenty times a second, until they are told to stop. This script has a process
 * to itself, so that the times it takes are the server's.
 */
import { strict as assert } from 'node:assert';
import { getOneMessage, sendMessage } from 'execa';
import { Client } from './server-client.ts';

export interface Visits {
  url: string;
  password: string;
  problems: string[];
  source: string;
}

const { url, password, problems, source } = (await getOneMessage()) as Visits;
const students = Array.from({ length: 10 }, () => new Client(url));
for (const [at, student] of students.entries()) await student.call('session', { name: `s${at}`, password });

const times: number[] = [];

async function visit(turn: number): Promise<void> {
  const at = turn % students.length;
  const ask = async <Answer>(path: string, body?: unknown): Promise<Answer> => {
    const started = performance.now();
    const answer = await students[at].call<Answer>(path, body);
    times.push(performance.now() - started);
    return answer;
  };
  const [problem] = problems;
  if (turn % 11 === 0) {
    const sent = { problem, language: 'c', source: `${source}// visit ${turn}` };
    const { id } = await ask<{ id: number }>('submissions', sent);
    assert.equal((await ask<typeof sent>(`submissions/${id}`)).source, sent.source);
  } else if (turn % 4 === 0) assert.equal((await ask<unknown[]>('problems')).length, problems.length);
  else if (turn % 4 === 1) assert.equal((await ask<{ id: string }>(`problems/${problem}`)).id, problem);
  else if (turn % 4 === 2)
    assert((await ask<{ user: string }[]>('submissions')).every(({ user }) => user === `s${at}`));
  else assert.equal((await ask<{ problems: unknown[] }[]>('progress'))[0].problems.length, problems.length);
}

for (const turn of [0, 1, 2, 3, 4]) await visit(turn);
times.length = 0;
await sendMessage('ready');
const visits: Promise<void>[] = [];
const timer = setInterval(() => visits.push(visit(visits.length + 5)), 50);
await getOneMessage();
clearInterval(timer);
await Promise.all(visits);
await sendMessage(times);
