/** The files of an assignment and of the term. The id `all` stands for every problem, with no deadline. */
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { FastifyReply } from 'fastify';
import { termOf } from '../../marks/term.ts';
import type { ClassMarks } from '../../model/marks.ts';
import type { Term } from '../../model/term.ts';
import { gradesLines } from '../../reporters/csv.ts';
import { zipOfPages } from '../../reporters/feedback-zip.ts';
import { pageNames } from '../../reporters/files.ts';
import { gridOf } from '../../reporters/grid.ts';
import { reportJson } from '../../reporters/json.ts';
import type { OpenAdvice } from '../../reporters/open-marks.ts';
import { termCsv } from '../../reporters/term.ts';
import { feedbackPage } from '../../web/offline/feedback.tsx';
import { reportHtml } from '../../web/offline/report.tsx';
import { termHtml } from '../../web/offline/term.tsx';
import type { App } from '../app.ts';
import { assignmentMarks } from '../course/marks.ts';
import { atOneMoment, refuseMixed, refuseWaiting } from '../course/reading.ts';
import { addFailures, type StoredReport, storedReport } from '../course/report.ts';
import { problemsOf } from '../course/rules.ts';
import type { User } from '../store/accounts.ts';
import { giveWay, slices } from '../turns.ts';
import { type Api, aFile, byId, byName, sendFile, studentNamed } from './api.ts';
import { assignmentOrAll } from './grades.ts';

type Content = Parameters<typeof sendFile>[2];

const MAX_TITLE_LENGTH = 50;

/** The causes that can leave a mark open on the server, with what to do there. */
const OPEN_ADVICE: OpenAdvice = {
  fault: 'the judge or the problem broke down (JE). Mend what the message names, and rejudge the problem.',
  manual: 'a person has yet to mark the work. On the server, a student’s name in the grid opens the marking page.',
};

/** Such as `Week-1-grades.csv`. It is valid on every file system. */
export function exportName({ title = '' }: Pick<ClassMarks, 'title'>, name: string): string {
  const words = title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['assignment'];
  return `${[...words.join('-')].slice(0, MAX_TITLE_LENGTH).join('')}-${name}`;
}

/** It refuses marks that are not final. Whole results and sources can be read only while `frozen` lasts. */
async function frozenReport(frozen: App, params: { id: string }, users?: User[]): Promise<StoredReport> {
  const assignment = await assignmentOrAll(frozen, params);
  const marked = await assignmentMarks(frozen, assignment, await problemsOf(frozen, assignment), {
    users,
    pause: slices(giveWay),
  });
  refuseWaiting(marked);
  refuseMixed(marked);
  await giveWay();
  const stored = storedReport(frozen, assignment, marked);
  await giveWay();
  return stored;
}

export function finalReport(app: App, { params }: { params: { id: string } }): Promise<Pick<StoredReport, 'report'>> {
  return atOneMoment(app, (frozen) => frozenReport(frozen, params));
}

/** A stream alone would not let other requests in while its reader keeps up. */
async function* inSlices(parts: Iterable<string>): AsyncGenerator<string> {
  const pause = slices(giveWay);
  for (const part of parts) {
    yield part;
    await pause();
  }
}

function pagesOf({ report, wholeOf, sourcesOf, commentsFor }: StoredReport): [name: string, render: () => string][] {
  const names = pageNames(report);
  return gridOf(report).flatMap((row) => {
    const render = (): string => {
      const cells = row.cells.map((cell) => (typeof cell === 'object' ? wholeOf(cell) : cell));
      return feedbackPage(report.marks, { ...row, cells }, [], sourcesOf, commentsFor(row.author as string));
    };
    return row.author === null ? [] : [[names.get(row.author) as string, render]];
  });
}

/** A fault in a page reaches the zip file as its stream's error. */
async function* rendered(render: () => string): AsyncGenerator<Buffer> {
  await giveWay();
  yield Buffer.from(render());
}

const FILES: Record<string, (stored: StoredReport) => Content | Promise<Content>> = {
  'grades.csv': ({ report, isSimple }) => inSlices(gradesLines(report, isSimple)),
  'report.json': ({ report, wholeOf }) => inSlices(reportJson(report, wholeOf)),
  async 'report.html'(stored) {
    await addFailures(stored);
    return inSlices(reportHtml(stored.report, stored.sourcesOf, stored.wholeOf, OPEN_ADVICE));
  },
  'feedback.zip': (stored) =>
    zipOfPages(pagesOf(stored).map(([name, render]) => [name, () => Readable.from(rendered(render))])),
};

/** Ends when the file has been sent, or the download was broken off. */
async function sendWhole(reply: FastifyReply, name: string, content: Content): Promise<void> {
  sendFile(reply, name, content);
  await finished(reply.raw).catch(() => {});
}

async function termTable(frozen: App): Promise<Term> {
  const all = frozen.assignments.all();
  const assignments: { name: string; marks?: ClassMarks }[] = [];
  for (const assignment of all) {
    const { id, title, opensAt } = assignment;
    const name = all.some((other) => other.title === title && other.id !== id) ? `${title} #${id}` : title;
    const marked =
      opensAt <= Date.now()
        ? await assignmentMarks(frozen, assignment, await problemsOf(frozen, assignment), { pause: slices(giveWay) })
        : undefined;
    if (marked) refuseMixed(marked);
    assignments.push({ name, marks: marked?.marks });
  }
  const people = frozen.accounts
    .all()
    .filter(({ teacher }) => !teacher)
    .map(({ name: id, fullName }) => ({
      id,
      name: fullName,
      notes: [],
      authors: new Map(assignments.map(({ name }) => [name, id])),
    }));
  const term = { ...termOf(assignments, people), warnings: [] };
  await giveWay();
  return term;
}

export function addExportRoutes(api: Api, app: App): void {
  for (const [name, render] of Object.entries(FILES))
    api.get(
      `/api/assignments/:id/${name}`,
      {
        config: { access: 'teacher' },
        schema: { summary: `${name}, as umpire grade writes it`, params: byId, response: aFile },
      },
      async ({ params }, reply) => {
        await atOneMoment(app, async (frozen) => {
          const stored = await frozenReport(frozen, params);
          await sendWhole(reply, exportName(stored.report.marks, name), await render(stored));
        });
        return reply;
      },
    );
  api.get(
    '/api/assignments/:id/feedback/:name',
    {
      config: { access: 'teacher' },
      schema: { summary: 'One student’s feedback page', params: byId.extend(byName.shape), response: aFile },
    },
    async ({ params }, reply) => {
      const [name, page] = await atOneMoment(app, async (frozen) => {
        const stored = await frozenReport(frozen, params, [studentNamed(frozen, params.name)]);
        const [[own, render]] = pagesOf(stored);
        return [exportName(stored.report.marks, own), render()];
      });
      return sendFile(reply, name, page);
    },
  );
  for (const [name, render] of Object.entries({ 'term.csv': termCsv, 'term.html': termHtml }))
    api.get(
      `/api/${name}`,
      { config: { access: 'teacher' }, schema: { summary: `${name}, as umpire term writes it`, response: aFile } },
      async (_, reply) => sendFile(reply, name, render(await atOneMoment(app, termTable))),
    );
}
