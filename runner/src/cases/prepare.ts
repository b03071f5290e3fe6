import { resolve } from 'node:path';
import type { Expansion } from '../kinds/kind.ts';
import { kindOf } from '../kinds/kinds.ts';
import { type Asked, type Case, type Expected, type Given, leavesOf, mapLeaves } from '../model/case.ts';
import { JudgeError, rethrowAt } from '../model/errors.ts';
import type { Limits } from '../model/limits.ts';
import { type Content, isContent, type PreparedCase, type PreparedProblem } from '../model/prepared.ts';
import { type CaseSpec, type Group, isTextOrFile, type Problem, type TextOrFile } from '../model/problem.ts';
import type { Tasks } from '../modules/tasks.ts';
import type { Services } from '../programs/services.ts';
import type { Cache } from '../storage/cache.ts';
import { hashWhole, isAvailable, opened, storeContent, stored } from '../storage/content.ts';
import { shownPath, stampOf } from '../storage/files.ts';
import { hashOf } from '../storage/hash.ts';
import { BUILD_ID } from '../storage/install.ts';
import type { JsonlCache } from '../storage/jsonl-cache.ts';
import { withExpansions } from './expansions.ts';
import { bytesOf, type OnGuess, readAnswer, readInput } from './inputs.ts';
import { ProblemTools } from './problem-tools.ts';
import { drawRanges, withValues } from './ranges.ts';

/** A case that names nothing to be checked has its output checked. */
export function askedBy(spec: CaseSpec): Asked | undefined {
  return spec.asked ?? (spec.answer || spec.expected ? undefined : { output: true });
}

/** What a generator returned goes over what the case itself gives. */
export function mergeGiven<T>(own: Omit<Given<T>, 'input'> | undefined, made: Given<T>): Given<T> {
  return own ? { ...own, ...made, ...(own.files && { files: { ...own.files, ...made.files } }) } : made;
}

/** Makes a problem's cases. Each step is kept under a hash of what it was made from, and so is paid for once. */
export class CasePreparer {
  readonly tools: ProblemTools;
  /** By a case file's path, the encoding that it was taken to have. */
  readonly guesses = new Map<string, string>();
  private readonly services: Services;
  private readonly cache: Cache;
  private readonly problem: Problem;
  private readonly steps: JsonlCache<unknown>;
  private interactorKey?: string;

  constructor(services: Services, problem: Problem, tools: ProblemTools = new ProblemTools(services, problem)) {
    this.services = services;
    this.cache = services.cache;
    this.problem = problem;
    this.tools = tools;
    this.steps = services.cache.jsonl('cases', hashOf(BUILD_ID, problem.id, this.tools.kindRules));
  }

  private known<T>(key: string): T | undefined {
    const value = this.steps.get(key) as T | undefined;
    return leavesOf<Content>(value, isContent).every((content) => isAvailable(this.cache, content)) ? value : undefined;
  }

  private keep<T>(key: string, value: T): T {
    this.steps.set(key, value);
    return value;
  }

  /** A file is read again only when it has changed. */
  private read<T>(role: string, source: TextOrFile, make: (onGuess: OnGuess) => T): T {
    if ('text' in source) return make(() => {});
    const path = resolve(this.problem.dir, source.file);
    const key = `${role} ${stampOf(path)} ${path}`;
    let step = this.known<{ value: T; encoding?: string }>(key);
    if (!step) {
      let encoding: string | undefined;
      step = this.keep(key, { value: make((guess) => (encoding = guess)), encoding });
    }
    if (step.encoding) this.guesses.set(shownPath(path), step.encoding);
    return step.value;
  }

  /** Stores each text or file in it, byte for byte. */
  private withContents<Shape>(part: Shape): ReturnType<typeof mapLeaves<Shape, TextOrFile, Content>> {
    return mapLeaves(part, isTextOrFile, (source: TextOrFile) =>
      this.read('bytes', source, () => storeContent(this.cache, bytesOf(this.problem.dir, source))),
    );
  }

  /** What the case gives besides its input, whether that is typed or generated. */
  ownGiven(spec: CaseSpec): Omit<Given<Content>, 'input'> | undefined {
    return this.withContents(spec.given);
  }

  async given(spec: CaseSpec): Promise<Given<Content>> {
    const { problem, cache, tools } = this;
    const { input: source } = spec;
    const kind = kindOf(problem, spec);
    const own = this.ownGiven(spec);
    if (!('seed' in source))
      return mergeGiven(
        own,
        this.read('input', source, (onGuess) => stored(cache, readInput(problem, kind, source, onGuess))),
      );
    const { seed, ...recipe } = source;
    const key = hashOf('generate', await tools.generatorKey(recipe), recipe, seed);
    const generate = async (): Promise<Given<Content>> =>
      this.keep(key, stored(cache, (await tools.generate(withValues(recipe, drawRanges(recipe, seed)), seed)).given));
    return mergeGiven(own, this.known<Given<Content>>(key) ?? (await generate()));
  }

  /** A validator knows the input of a whole program or a function, and not that of a case which calls into a solution. */
  async validate(given: Given<Content>, home: Group, spec: CaseSpec): Promise<Tasks['validate']['reply']> {
    const group = spec.validators ? { ...home, validators: spec.validators } : home;
    if (kindOf(this.problem, spec).isLibrary || !(this.problem.validator || group.validators?.length))
      return { bounds: [] };
    const key = `validate ${await this.tools.validatorsKey(group)} ${hashWhole(given)}`;
    const reply =
      this.known<Tasks['validate']['reply']>(key) ?? (await this.tools.validate(opened(this.cache, given), group));
    // A validator may have objected because its own files were deleted.
    return reply.invalid || this.steps.get(key) ? reply : this.keep(key, reply);
  }

  private async answered(item: Case<Content>, asked: Asked, limits: Limits): Promise<Expected<Content>> {
    const { cache, tools } = this;
    const { key: reference } = await tools.reference.plan(item);
    this.interactorKey ??= this.problem.interactor && hashOf((await tools.rules()).interactor);
    const key = hashWhole([
      'answer',
      reference,
      item.given,
      item.expected,
      asked,
      limits,
      this.problem.allowances,
      this.problem.scratch,
      this.interactorKey && [this.interactorKey, item.checking?.arguments],
    ]);
    const { writes, ...answers } =
      this.known<Expected<Content>>(key) ??
      this.keep(key, stored(cache, await tools.answer(opened(cache, item), asked, limits)));
    return { ...item.expected, ...answers, ...(writes && { writes: { ...item.expected.writes, ...writes } }) };
  }

  /** The cases that an entry stands for, if it stands for many. */
  async expand(entry: PreparedCase, { limits }: Group): Promise<Expansion | undefined> {
    return kindOf(entry).expand?.({
      services: this.services,
      rules: await this.tools.rules(),
      entry,
      limits,
      reference: (cases) => this.tools.reference.planFor(entry, cases),
      remember: async (key, make) => this.known(key) ?? this.keep(key, await make()),
    });
  }

  async prepare(spec: CaseSpec, group: Group): Promise<PreparedCase> {
    const { problem, cache } = this;
    const { name, hint, weight, answer, checker, fullScore } = spec;
    const kind = kindOf(problem, spec);
    const given = await this.given(spec);
    const { invalid } = await this.validate(given, group, spec);
    if (invalid)
      throw new JudgeError(
        `${(spec.validators ?? group.validators)?.length ? 'a validator' : problem.validator} rejects the input: ${invalid}`,
      );

    const expected: Expected<Content> = this.withContents(spec.expected) ?? {};
    if (answer)
      expected.output = this.read('answer', answer, (onGuess) =>
        storeContent(cache, readAnswer(problem, kind, answer, onGuess)),
      );
    const checking = checker ? { checker } : fullScore ? { ...group.checking, fullScore } : group.checking;
    const item = { kind: kind.id, given, expected, checking, ...(group.sanitize && { sanitize: true }) };
    const asked = kind.hasAnswers ? askedBy(spec) : spec.asked;
    return { name, hint, weight, ...item, expected: asked ? await this.answered(item, asked, group.limits) : expected };
  }
}

function noteOnGuesses(guesses: Map<string, string>): string[] {
  const [first] = guesses;
  if (!first) return [];
  const others = guesses.size > 1 ? `, and so were ${guesses.size - 1} more` : '';
  return [
    `${first[0]} is not UTF-8, and was read as ${first[1]}${others}; if its letters come out wrong, save it as UTF-8`,
  ];
}

async function prepareOnce(services: Services, problem: Problem, onCase?: () => void): Promise<PreparedProblem> {
  const preparer = new CasePreparer(services, problem);
  const rules = await preparer.tools.rules();
  const groups = problem.groups.map((group) => ({ ...group, cases: new Array<PreparedCase>(group.cases.length) }));
  const places = problem.groups.flatMap(({ cases }, at) => cases.map((spec, index) => ({ spec, at, index })));
  const expansions = new Map<PreparedCase, Expansion>();
  await services.slots.each(places, async ({ spec, at, index }) => {
    const group = problem.groups[at];
    groups[at].cases[index] = await preparer.prepare(spec, group).catch(rethrowAt(`case ${group.name}/${spec.name}`));
    const entry = groups[at].cases[index];
    const expansion = spec.suite && (await preparer.expand(entry, group).catch(rethrowAt(spec.suite)));
    if (expansion) expansions.set(entry, expansion);
    onCase?.();
  });
  const prepared = { id: problem.id, ...rules, groups, notes: noteOnGuesses(preparer.guesses) };
  return expansions.size > 0 ? withExpansions(problem, prepared, expansions) : prepared;
}

/** Does work that reads a problem's files, and does it again if the cache, where a zipped problem lies, is deleted. */
export async function withProblemFiles<T>({ zip }: Problem, cache: Cache, work: () => Promise<T>): Promise<T> {
  if (!zip) return cache.retryOnLoss(work);
  return (await import('../problems/foreign/unpack.ts')).withUnpacked(zip, cache, work);
}

/** Generates, validates and answers every case. A fault in the problem's programs is a judge error. */
export function prepareProblem(services: Services, problem: Problem, onCase?: () => void): Promise<PreparedProblem> {
  return withProblemFiles(problem, services.cache, () => prepareOnce(services, problem, onCase));
}
