/** A problem as students get it. It is made anew from the public cases, so nothing is in it by oversight. */

import { basename } from 'node:path';
import { prepareProblem } from '../../../cases/prepare.ts';
import { isIdentical } from '../../../checkers/compare.ts';
import { withLimitInForce } from '../../../judge/time/prepare.ts';
import type { Sharing } from '../../../kinds/kind.ts';
import { kindOf } from '../../../kinds/kinds.ts';
import { InputError } from '../../../model/errors.ts';
import type { PreparedCase, PreparedProblem, PreparedTool } from '../../../model/prepared.ts';
import { type Group, isTool, type OwnFunctions, type Problem, type Tool } from '../../../model/problem.ts';
import { isVisible } from '../../../model/redact.ts';
import { PROVIDED } from '../../../problems/folder.ts';
import { settingsAsTyped } from '../../../problems/load.ts';
import type { Services } from '../../../programs/services.ts';
import { dataOf } from '../../../storage/content.ts';
import { readAll } from '../../../storage/data.ts';
import { type Handout, yamlOf } from '../handout.ts';
import { isOpen, type SecretFinder, secretsOf } from '../secrets.ts';
import { entryOf } from './cases.ts';
import { handOutReading } from './reading.ts';
import { handOutTool } from './tools.ts';

type Settings = Record<string, unknown>;

/** Every other setting may bear on a verdict, and is copied. */
const FOR_THE_TEACHER = [
  'include',
  'constantsInSolutions',
  'reference',
  'solutions',
  'validators',
  'grader',
  'ruledVerdict',
];

function without(settings: Settings, keys: string[]): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => !keys.includes(key)));
}

function groupSettings(typed: Settings, groups: Group<unknown>[], hasTool: boolean): Settings {
  const names = groups.map(({ name }) => name);
  const entries = groups.map(({ name, needs, scoring }) => {
    const own = Object.hasOwn(Object(typed.groups), name) ? Object(typed.groups)[name] : {};
    const needed = needs.filter((other) => names.includes(other));
    // Steps may take in hidden groups, and call the grader.
    const stepped = typeof scoring === 'string' ? {} : { scoring: undefined, points: 0 };
    const kept = { ...without(own, [...FOR_THE_TEACHER, ...(hasTool ? [] : ['arguments', 'fullScore'])]), ...stepped };
    return [name, { ...kept, public: true, needs: needed.length > 0 ? needed : undefined }];
  });
  return Object.fromEntries(entries);
}

/** The problem's own programs, by their keys in problem.yaml. One that no public case needs is undefined. */
async function toolSettings(
  { cache }: Services,
  problem: Problem,
  prepared: PreparedProblem,
  secretIn: SecretFinder,
  handout: Handout,
): Promise<Record<string, Tool | undefined>> {
  const handOut = (role: string, tool: Tool, ready: PreparedTool): Promise<Tool> =>
    handOutTool({ cache, problem, role, tool, prepared: ready, secretIn }, handout);
  const { checker, interactor } = problem;
  const usesChecker = (item: PreparedCase): boolean =>
    !item.checking?.checker && (!kindOf(item).hasAnswers || Boolean(item.expected.output ?? item.expected.writes));
  const isNeeded = prepared.groups.some(({ cases }) => cases.some(usesChecker));
  return {
    ...(interactor && { interactor: await handOut('interactor', interactor, prepared.interactor as PreparedTool) }),
    ...(isTool(checker) && {
      checker: isNeeded ? await handOut('checker', checker, prepared.checker as PreparedTool) : undefined,
    }),
  };
}

/** The problem with only the cases that students may see. A suite's tests may say so for themselves, in any group. */
async function prepareOpen(services: Services, problem: Problem): Promise<PreparedProblem> {
  const candidates = problem.groups
    .map((group) => ({ ...group, cases: group.cases.filter((spec) => isOpen(group) || kindOf(problem, spec).expand) }))
    .filter(({ cases }) => cases.length > 0);
  const prepared = await prepareProblem(services, { ...problem, groups: candidates });
  const groups = prepared.groups.map((group) => ({
    ...group,
    cases: group.cases.filter((item) => isVisible(item, isOpen(group))),
  }));
  return { ...prepared, groups };
}

/** By group, the entries of cases.yaml. */
async function entriesOf(
  { cache }: Services,
  prepared: PreparedProblem,
  secretIn: SecretFinder,
  handout: Handout,
): Promise<Map<string, object[]>> {
  const all = prepared.groups.flatMap(({ cases }) => cases);
  const sharings = new Map<string, Sharing>();
  for (const { id, share } of new Set(all.map((item) => kindOf(item)))) {
    if (!share) continue;
    const cases = all.filter(({ kind }) => kind === id);
    const isSecret = (bytes: Buffer): boolean => secretIn(bytes) !== undefined;
    const isGiven = (bytes: Buffer): boolean => [...handout.files.values()].some((data) => isIdentical(data, bytes));
    const sharing = await share({ cache, rules: prepared, cases, isSecret, isGiven });
    for (const [name, content] of Object.entries(sharing.files)) handout.files.set(name, dataOf(cache, content));
    handout.notes.push(...sharing.notes);
    sharings.set(id, sharing);
  }
  let count = 0;
  const groups = prepared.groups.map(({ name, checking, cases }): [string, object[]] => {
    const runs: PreparedCase[][] = [];
    for (const [at, item] of cases.entries()) {
      if (item.kind !== cases[at - 1]?.kind) runs.push([]);
      runs[runs.length - 1].push(item);
    }
    const alone = (item: PreparedCase): object =>
      entryOf(cache, item, item.checking === checking ? undefined : item.checking?.checker, `data/${++count}`, handout);
    return [name, runs.flatMap((run) => sharings.get(run[0].kind)?.entriesOf(run) ?? run.map(alone))];
  });
  return new Map(groups.filter(([, entries]) => entries.length > 0));
}

/** Students have no right solutions to time, so they get the number. */
async function fixedLimits(services: Services, problem: Problem, typed: Settings): Promise<Settings> {
  const { limits } = await withLimitInForce(services, problem);
  return { ...without(Object(typed.limits), ['timeFactor', 'timeStep', 'slowFactor']), time: `${limits.timeMs}ms` };
}

/** Only those that students can read of anyway, since the others would tell how the reference works. */
function namedInHandout(own: OwnFunctions, cases: Map<string, object[]>, { files }: Handout): OwnFunctions | undefined {
  const code = [...files].filter(([name]) => !name.startsWith('data/')).map(([, data]) => data);
  const texts = [yamlOf(cases), ...code].map((data) => readAll(data).toString('latin1'));
  const isNamed = (name: string): boolean => texts.some((text) => new RegExp(`\\b_?${name}\\b`).test(text));
  const names = own.names.filter(isNamed);
  return names.length > 0 ? { ...own, names, helpers: own.helpers.filter((name) => names.includes(name)) } : undefined;
}

export async function makeHandout(services: Services, problem: Problem): Promise<Handout> {
  const { cache, languages } = services;
  const handout: Handout = { files: new Map(), notes: [] };
  for (const { name } of problem.groups.filter((group) => group.public && !isOpen(group)))
    handout.notes.push(`the group "${name}" is left out, as it has "sample: false"`);
  const [prepared, secretIn] = [await prepareOpen(services, problem), secretsOf(problem)];
  for (const [name, content] of Object.entries({ ...prepared.provided, ...prepared.included }))
    handout.files.set(`${PROVIDED}/${name}`, dataOf(cache, content));
  if (prepared.included)
    handout.notes.push(
      `the files of "include" are in ${PROVIDED}/, as solutions need them: check that students may read them`,
    );
  handOutReading(problem, languages, handout);
  const cases = await entriesOf(services, prepared, secretIn, handout);
  const groups = prepared.groups.filter(({ name }) => cases.has(name));
  if (groups.length === 0)
    throw new InputError([
      `${problem.id} has no public cases to give out: call a group "samples", or give one "public: true" in problem.yaml`,
      ...handout.notes,
    ]);

  const typed = settingsAsTyped(problem.dir, languages);
  const tools = await toolSettings(services, problem, prepared, secretIn, handout);
  const settings = {
    ...without(typed, FOR_THE_TEACHER),
    ...tools,
    ...(problem.limits.auto && { limits: await fixedLimits(services, problem, typed) }),
    main: typed.main ?? problem.main,
    module: problem.module && { name: problem.module, files: problem.layout },
    ownFunctions: prepared.ownFunctions && namedInHandout(prepared.ownFunctions, cases, handout),
    interactions: problem.interactions?.map((file) => `dialogues/${basename(file)}`),
    groups: groupSettings(typed, groups, Object.values(tools).some(Boolean)),
  };
  handout.files.set('problem.yaml', yamlOf(settings)).set('cases.yaml', yamlOf(cases));
  return handout;
}
