import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { MAX_TEXT_BYTES } from '../../model/file-names.ts';
import { redact } from '../../model/redact.ts';
import type { Result } from '../../model/report.ts';
import { formatBytes } from '../../model/units.ts';
import { textIn } from '../../storage/text.ts';
import type { App } from '../app.ts';
import { lateness } from '../course/period.ts';
import { languagesFor } from '../offer.ts';
import type { User } from '../store/accounts.ts';
import type { Entry } from '../store/submissions.ts';
import { trialsOf, typedInput } from '../trial.ts';
import { contentOfFiles, filesOf } from '../work.ts';
import { type Api, byId, found, HttpError, visibleProblem } from './api.ts';
import * as shapes from './submission-shapes.ts';

const PAGE = 100;
const KEY_LIFE_MS = 3_600_000;
const LONGEST_WAIT_MS = 20_000;

async function accept(
  app: App,
  request: FastifyRequest & { body: z.output<typeof shapes.trial> & { key?: string } },
  isTrial: boolean,
  spend: ReturnType<Api['createRateLimit']>,
): Promise<{ id: number }> {
  const { user, body: given } = request;
  // The whole request has arrived. Nothing that happens from here on can make it late.
  const receivedAt = Date.now();
  const { source, files, arguments: words } = given;
  const input = given.input ?? (words && '');
  if ((source === undefined) === (files === undefined)) throw new HttpError(400, 'send either source or files');
  const whole = source ?? files?.map(({ text }) => text).join('') ?? '';
  if (whole === '') throw new HttpError(400, 'there is no code to send yet');
  if ([whole, input ?? ''].some((text) => Buffer.byteLength(text) > MAX_TEXT_BYTES))
    throw new HttpError(413, `a solution or an input may have at most ${formatBytes(MAX_TEXT_BYTES)}`);
  const problem = await visibleProblem(app, user, given.problem);
  const languages = (await languagesFor(app, problem)).map(({ id }) => id);
  if (!languages.includes(given.language))
    throw new HttpError(400, `language: this problem takes ${languages.join(', ')}`);
  if (words && !trialsOf(problem).arguments) throw new HttpError(400, 'this problem’s programs get no arguments');
  if (input !== undefined) typedInput(problem, input);
  else if (isTrial && !trialsOf(problem).samples) throw new HttpError(400, 'this problem has no samples');
  const limit = await spend(request);
  if (!limit.isAllowed && limit.isExceeded)
    throw new HttpError(429, `too many at once; try again in ${limit.ttlInSeconds} s`, limit.ttlInSeconds);
  const sent = files ? contentOfFiles(files, given.language, problem, app.engine.languages) : { source: whole };
  const content = { ...sent, input, arguments: words, key: given.key };
  const earlier =
    given.key && app.submissions.twinOf(user.id, problem.id, given.language, content, receivedAt - KEY_LIFE_MS);
  if (earlier) return { id: earlier };
  const entry = app.submissions.add(user.id, problem.id, given.language, content, isTrial, receivedAt);
  app.dispatcher.enqueue([entry]);
  return { id: entry.id };
}

/** A closed problem's cases may have changed since its author saw them, and a compiler's message can quote them. */
function shownResult(result: Result, user: User, isProblemOpen: boolean): Result {
  if (user.teacher) return result;
  return isProblemOpen
    ? redact(result)
    : { ...result, message: '', groups: [], cases: [], counterexample: undefined, searchNote: undefined };
}

function summariser(app: App, user: User): (entry: Entry) => shapes.SubmissionSummary {
  const { dispatcher } = app;
  const [isLate, isOpen] = [lateness(app), app.assignments.openProblems()];
  return (entry) => {
    const problemOpen = user.teacher || isOpen(entry.problem);
    // A rejudge of a closed problem would tell how old work does on the cases of a coming exam.
    const isShown = entry.done && (problemOpen || entry.round === 0);
    return {
      ...entry,
      receivedAt: new Date(entry.receivedAt).toISOString(),
      late: isLate(entry),
      problemOpen,
      status: entry.done ? 'done' : dispatcher.progressOf(entry.id) ? 'running' : 'queued',
      ...(isShown ? {} : { verdict: null, score: null }),
    };
  };
}

export function addSubmissionRoutes(api: Api, app: App): void {
  // Trial runs have their own count, so that they cannot block a submission just before its deadline.
  const spend = api.createRateLimit({
    max: () => app.submitsAMinute,
    timeWindow: 60_000,
    keyGenerator: ({ user, routeOptions }) => `${user.id} ${routeOptions.url}`,
    allowList: ({ user }) => user.teacher,
  });
  api.post(
    '/api/submissions',
    {
      config: { access: 'user' },
      schema: {
        summary: 'Submit a solution. The answer comes once it is on disk.',
        body: shapes.keyedWork,
        response: { 202: shapes.receipt },
      },
    },
    async (request, reply) => reply.code(202).send(await accept(app, request, false, spend)),
  );
  api.post(
    '/api/trials',
    {
      config: { access: 'user' },
      schema: {
        summary:
          'Run a solution on the samples or on your own input. It is read like a submission, and counts for nothing.',
        body: shapes.trial,
        response: { 202: shapes.receipt },
      },
    },
    async (request, reply) => reply.code(202).send(await accept(app, request, true, spend)),
  );
  api.get(
    '/api/submissions',
    {
      config: { access: 'user' },
      schema: {
        summary: 'The newest submissions: a student’s own, or for a teacher everyone’s',
        querystring: z.object({
          problem: z.string().optional(),
          user: z.string().optional(),
          before: z.coerce.number().int().optional(),
          limit: z.coerce.number().int().min(1).max(PAGE).optional().describe(`${PAGE}, unless it is given`),
        }),
        response: { 200: z.array(shapes.submissionSummary) },
      },
    },
    ({ user, query: { problem, before, limit = PAGE, user: name } }) => {
      const owner = user.teacher ? (name === undefined ? undefined : found(app.accounts.named(name), 'user')) : user;
      return app.submissions.list({ userId: owner?.id, problem, before, limit }).map(summariser(app, user));
    },
  );
  api.get(
    '/api/submissions/:id',
    {
      config: { access: 'user' },
      schema: {
        summary: 'A submission’s status, progress and result',
        params: byId,
        querystring: z.object({
          seen: z.coerce
            .number()
            .int()
            .optional()
            .describe('Wait until more cases than this have been judged; -1 waits for the start'),
        }),
        response: { 200: shapes.submission },
      },
    },
    async ({ user, params, query: { seen } }) => {
      const look = (): Entry => {
        const entry = /^\d{1,15}$/.test(params.id) && app.submissions.get(Number(params.id));
        return found(entry && (user.teacher || entry.userId === user.id) && entry, 'submission');
      };
      // The problem's setting for hints may have changed.
      await app.registry.all();
      let entry = look();
      if (!entry.done && seen !== undefined && (app.dispatcher.progressOf(entry.id)?.cases.length ?? -1) <= seen) {
        await app.dispatcher.nextChange(entry.id, LONGEST_WAIT_MS);
        entry = look();
      }
      const summary = summariser(app, user)(entry);
      const result = summary.verdict && app.submissions.resultOf(entry);
      const content = app.submissions.contentOf(entry);
      const trial = content.input === undefined ? ('samples' as const) : ('input' as const);
      return {
        ...summary,
        source: content.source,
        files: filesOf(content, entry.language, app.engine.languages),
        trial: entry.trial ? trial : null,
        progress: (!entry.done && summary.problemOpen && app.dispatcher.progressOf(entry.id)) || null,
        searching: summary.problemOpen && app.searcher.offer(entry),
        result: result && shownResult(app.registry.withHintSetting(result, entry.problem), user, summary.problemOpen),
      };
    },
  );
  api.post(
    '/api/texts',
    {
      config: { access: 'user' },
      bodyLimit: 2 * MAX_TEXT_BYTES,
      schema: {
        summary: 'The text of a file, in whichever encoding it was saved. Nothing is kept.',
        body: z.object({ bytes: z.base64() }),
        response: { 200: z.object({ text: z.string() }) },
      },
    },
    ({ body }) => {
      const text = textIn(Buffer.from(body.bytes, 'base64'));
      if (text === undefined) throw new HttpError(400, 'it is not a text file; choose the source files themselves');
      return { text };
    },
  );
}
