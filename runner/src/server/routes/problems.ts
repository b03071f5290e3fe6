import { createReadStream } from 'node:fs';
import { basename, resolve } from 'node:path';
import * as z from 'zod';
import { excerptsOf } from '../../judge/excerpts.ts';
import { kindOf } from '../../kinds/kinds.ts';
import type { Case } from '../../model/case.ts';
import type { Limits } from '../../model/limits.ts';
import type { PreparedProblem } from '../../model/prepared.ts';
import {
  type CaseSpec,
  type Comparison,
  isTool,
  type LooseName,
  looseNameOf,
  type Problem,
  type TextOrFile,
} from '../../model/problem.ts';
import { maxScoreOf } from '../../model/scoring.ts';
import { describeRules } from '../../model/source-rules.ts';
import { commandLine } from '../../model/units.ts';
import { PROVIDED, providedNames } from '../../problems/folder.ts';
import { limitsFor } from '../../programs/solution.ts';
import { opened } from '../../storage/content.ts';
import type { Data } from '../../storage/data.ts';
import { excerpt, isContinuation, readPart } from '../../storage/data.ts';
import { statOrNothing } from '../../storage/files.ts';
import { normalizeCaseFile } from '../../storage/text.ts';
import type { App } from '../app.ts';
import { earliness, lateness } from '../course/period.ts';
import { ownDeadline } from '../course/rules.ts';
import { filesFor, languagesFor, providedFiles, starterFiles, starterFolder } from '../offer.ts';
import { statementsOf } from '../statement.ts';
import type { User } from '../store/accounts.ts';
import { publicGroups, trialsOf } from '../trial.ts';
import { type Api, aFile, byId, byName, found, sendFile, visibleProblem } from './api.ts';
import { type ProblemView, problem as problemView } from './problem-shapes.ts';
import * as shapes from './shapes.ts';

const SHOWN_SAMPLES = 10;
const SAMPLE_READ_BYTES = 1 << 16;

/** Half a UTF-8 character at the end would make the text look like another encoding. The length stays even for UTF-16. */
function wholeCharacters(start: Buffer): Buffer {
  const end = start.findLastIndex((byte, at) => at % 2 === 0 && !isContinuation(byte));
  return start.subarray(0, end);
}

function textOf({ dir }: Problem, given: TextOrFile): string {
  if ('text' in given) return given.text;
  const path = resolve(dir, given.file);
  const stats = statOrNothing(path);
  if (!stats) return '';
  const start = readPart({ path, length: stats.size }, 0, SAMPLE_READ_BYTES);
  if (start.length === stats.size) return excerpt(normalizeCaseFile(start));
  return excerpt(normalizeCaseFile(wholeCharacters(start)), undefined, stats.size);
}

function comparisonOf(problem: Problem, own: Comparison | undefined): LooseName | undefined {
  const checker = own ?? problem.checker;
  return isTool(checker) ? undefined : looseNameOf(checker);
}

function sampleOf(problem: Problem, item: Case<Data>): ProblemView['samples'][number] {
  const { input = '', expected = '', files } = excerptsOf(item);
  const { writes, exit } = item.expected;
  const written =
    writes && Object.fromEntries(Object.keys(writes).map((name) => [name, excerptsOf(item, name).expected ?? '']));
  const words = item.given.arguments;
  return {
    input,
    output: expected,
    comparison: comparisonOf(problem, item.checking?.checker),
    arguments: words && commandLine(words),
    code: item.given.code,
    raises: item.expected.raises,
    files,
    writes: written,
    exit: exit?.toString(),
  };
}

/** Samples that are typed in or saved are shown without waiting for the problem's cases to be made. */
async function samplesOf({ registry, engines, engine }: App, problem: Problem): Promise<ProblemView['samples']> {
  if (problem.interactions)
    return problem.interactions
      .slice(0, SHOWN_SAMPLES)
      .map((file) => ({ input: '', output: '', interaction: textOf(problem, { file }) }));
  // A suite's tests have no input or output to show.
  const first = <Case extends { kind?: string }>(groups: { cases: Case[] }[]): Case[] =>
    groups
      .flatMap(({ cases }) => cases)
      .filter((item) => !kindOf(problem, item).expand)
      .slice(0, SHOWN_SAMPLES);
  const asGiven = ({ input, answer, given, expected, checker }: CaseSpec): ProblemView['samples'] =>
    'seed' in input || !answer || given || expected
      ? []
      : [
          {
            input: textOf(problem, input),
            output: textOf(problem, answer),
            comparison: comparisonOf(problem, checker),
          },
        ];
  const specs = first(
    publicGroups(problem.groups).map(({ cases, checking }) => ({
      cases: cases.map((spec) => ({ ...spec, checker: spec.checker ?? checking?.checker })),
    })),
  );
  const given = specs.flatMap(asGiven);
  if (given.length === specs.length) return given;
  const asMade = ({ groups }: PreparedProblem): ProblemView['samples'] =>
    first(publicGroups(groups)).map((item) => sampleOf(problem, opened(engine.cache, item)));
  return engines
    .run((inUse) => engine.cache.retryOnLoss(() => registry.supplyOf(problem, inUse)().then(asMade)))
    .catch(() => given);
}

/** An automatic limit stays unknown while the problem cannot be judged. */
async function limitsInForce({ registry, engines }: App, problem: Problem): Promise<Limits> {
  if (!problem.limits.auto) return problem.limits;
  return (await engines.run((inUse) => registry.supplyOf(problem, inUse)()).catch(() => problem)).limits;
}

function assignmentsWith(app: App, problem: string, user: User): ProblemView['assignments'] {
  const now = Date.now();
  const opened = app.assignments
    .all()
    .filter(({ problems, opensAt }) => problems.includes(problem) && opensAt <= now)
    .map((assignment) => {
      const deadline = ownDeadline(app, assignment, user);
      return {
        title: assignment.title,
        deadline: deadline === null ? null : new Date(deadline).toISOString(),
        extended: deadline !== assignment.deadline,
        passed: now > (deadline ?? Infinity),
      };
    });
  const current = opened.filter(({ passed }) => !passed);
  return current.length > 0 ? current : opened.slice(-1);
}

export function addProblemRoutes(api: Api, app: App): void {
  api.get(
    '/api/problems',
    {
      config: { access: 'user' },
      schema: {
        summary: 'The problems that this user may see, with their best scores',
        response: { 200: z.array(shapes.problemSummary) },
      },
    },
    async ({ user }) => {
      const problems = await app.registry.all();
      const [isOpen, own] = [app.assignments.openProblems(), app.submissions.list({ userId: user.id })];
      const [isLate, isEarly] = [lateness(app), earliness(app)];
      return problems
        .filter(({ id }) => user.teacher || isOpen(id))
        .map(({ id, title, groups }) => {
          const best = (late: boolean): number | null => {
            const scores = own.flatMap((entry) =>
              entry.problem === id && !isEarly(entry) && isLate(entry) === late ? (entry.score ?? []) : [],
            );
            return scores.length > 0 ? Math.max(...scores) : null;
          };
          return {
            id,
            title,
            maxScore: maxScoreOf(groups),
            bestScore: best(false),
            bestLateScore: best(true),
            open: isOpen(id),
          };
        });
    },
  );
  api.get(
    '/api/problems/:id',
    {
      config: { access: 'user' },
      schema: {
        summary: 'A problem’s statements and samples, and each language’s limits and starter code',
        params: byId,
        response: { 200: problemView },
      },
    },
    async ({ user, params }) => {
      const problem = await visibleProblem(app, user, params.id);
      const { id, title, dir } = problem;
      const limits = await limitsInForce(app, problem);
      const [provided, starters, known] = [providedFiles(problem), starterFolder(problem), app.engine.languages];
      const languages = (await languagesFor(app, problem)).map((language) => {
        const own = filesFor(provided, language, known);
        const files = starterFiles(problem, starters, own, language, known);
        const { timeMs, memoryKb } = limitsFor(problem, limits, language);
        return {
          ...language,
          timeMs: limits.auto ? null : timeMs,
          memoryKb,
          starter: files[0].text,
          files,
          provided: own,
        };
      });
      return {
        id,
        title,
        statements: statementsOf(dir, problem.constants),
        rules: describeRules(problem.sourceRules ?? []),
        interactive: problem.interactor !== undefined,
        passes: problem.passes,
        samples: await samplesOf(app, problem),
        languages,
        provided,
        trials: trialsOf(problem),
        assignments: assignmentsWith(app, id, user),
      };
    },
  );
  api.get(
    '/api/problems/:id/provided/:name',
    {
      config: { access: 'user' },
      schema: { summary: 'A provided file, by its path', params: byId.extend(byName.shape), response: aFile },
    },
    async ({ user, params }, reply) => {
      const { dir, providedDir } = await visibleProblem(app, user, params.id);
      const name = found(providedDir && providedNames(dir).find((one) => one === params.name), 'file');
      return sendFile(reply, basename(name), createReadStream(resolve(dir, PROVIDED, name)));
    },
  );
}
