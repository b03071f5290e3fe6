import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { MAX_TEXT_BYTES } from '../../model/file-names.ts';
import { redact } from '../../model/redact.ts';
import { formatBytes } from '../../model/units.ts';
import type { App } from '../app.ts';
import { lateness } from '../course/period.ts';
import type { Entry } from '../store/submissions.ts';
import { takesArguments, typedInput } from '../trial.ts';
import { contentOfFiles, filesOf } from '../work.ts';
import { type Api, byId, found, HttpError, visibleProblem } from './api.ts';
import { languagesFor } from './problems.ts';
import * as shapes from './shapes.ts';
import { sourceFiles } from './work-shapes.ts';

const PAGE = 100;
const LONGEST_WAIT_MS = 20_000;

const work = z.object({
  problem: z.string(),
  language: z.string().describe('An id, such as python or cpp'),
  source: z.string().min(1, 'it is empty').optional().describe('One file’s text, in place of `files`'),
  files: sourceFiles.optional(),
});
const trial = work.extend({
  input: z.string().optional().describe('Without it or `arguments`, the samples are run'),
  arguments: z
    .array(
      z
        .string()
        .max(1000)
        .regex(/^[^\0]*$/, 'it has a null character'),
    )
    .max(100)
    .optional(),
});
const receipt = z.object({ id: z.int() });

async function accept(
  app: App,
  request: FastifyRequest & { body: z.output<typeof trial> },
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
  const languages = languagesFor(app, problem).map(({ id }) => id);
  if (!languages.includes(given.language))
    throw new HttpError(400, `language: this problem takes ${languages.join(', ')}`);
  if (words && !takesArguments(problem)) throw new HttpError(400, 'this problem’s programs get no arguments');
  if (input !== undefined) typedInput(problem, input);
  else if (isTrial && !problem.groups.some((group) => group.public && group.sample !== false))
    throw new HttpError(400, 'this problem has no samples');
  const limit = await spend(request);
  if (!limit.isAllowed && limit.isExceeded)
    throw new HttpError(429, `too many at once; try again in ${limit.ttlInSeconds} s`, limit.ttlInSeconds);
  const sent = files ? contentOfFiles(files, given.language, problem, app.engine.languages) : { source: whole };
  const entry = app.submissions.add(
    user.id,
    problem.id,
    given.language,
    { ...sent, input, arguments: words },
    isTrial,
    receivedAt,
  );
  app.dispatcher.enqueue([entry]);
  return { id: entry.id };
}

function summariser(app: App): (entry: Entry) => shapes.SubmissionSummary {
  const { dispatcher } = app;
  const isLate = lateness(app);
  return (entry) => ({
    ...entry,
    receivedAt: new Date(entry.receivedAt).toISOString(),
    late: isLate(entry),
    status: entry.done ? 'done' : dispatcher.progressOf(entry.id) ? 'running' : 'queued',
    ...(entry.done ? {} : { verdict: null, score: null }),
  });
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
        body: work,
        response: { 202: receipt },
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
        body: trial,
        response: { 202: receipt },
      },
    },
    async (request, reply) => reply.code(202).send(await accept(app, request, true, spend)),
  );
  api.get(
    '/api/submissions',
    {
      config: { access: 'user' },
      schema: {
        summary: `The newest ${PAGE} submissions: a student’s own, or for a teacher everyone’s`,
        querystring: z.object({
          problem: z.string().optional(),
          user: z.string().optional(),
          before: z.coerce.number().int().optional(),
        }),
        response: { 200: z.array(shapes.submissionSummary) },
      },
    },
    ({ user, query: { problem, before, user: name } }) => {
      const owner = user.teacher ? (name === undefined ? undefined : found(app.accounts.named(name), 'user')) : user;
      const isOpen = app.assignments.openProblems();
      const entries = app.submissions.list({ userId: owner?.id, problem, before, limit: PAGE });
      return entries.filter((entry) => user.teacher || isOpen(entry.problem)).map(summariser(app));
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
        return found(
          entry &&
            (user.teacher || (entry.userId === user.id && app.assignments.openProblems()(entry.problem))) &&
            entry,
          'submission',
        );
      };
      let entry = look();
      if (!entry.done && seen !== undefined && (app.dispatcher.progressOf(entry.id)?.cases.length ?? -1) <= seen) {
        await app.dispatcher.nextChange(entry.id, LONGEST_WAIT_MS);
        entry = look();
      }
      const result = entry.done ? app.submissions.resultOf(entry) : null;
      const progress = (!entry.done && app.dispatcher.progressOf(entry.id)) || null;
      const files = filesOf(app.submissions.contentOf(entry), entry.language, app.engine.languages);
      return {
        ...summariser(app)(entry),
        source: files[0].text,
        files,
        progress,
        result: result && !user.teacher ? redact(result) : result,
      };
    },
  );
}
