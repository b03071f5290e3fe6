import { resolve } from 'node:path';
import { JudgeError, rethrowAt } from '../model/errors.ts';
import type { Limits } from '../model/limits.ts';
import type { CaseInput, Content, PreparedCase, PreparedProblem } from '../model/prepared.ts';
import type { CaseSpec, Group, Problem, TextOrFile } from '../model/problem.ts';
import type { Input, Tasks } from '../modules/tasks.ts';
import type { Services } from '../programs/services.ts';
import type { Cache } from '../storage/cache.ts';
import { adoptContent, dataOf, isAvailable, storeContent } from '../storage/content.ts';
import { stampOf } from '../storage/files.ts';
import { hashOf } from '../storage/hash.ts';
import { BUILD_ID } from '../storage/install.ts';
import type { JsonlCache } from '../storage/jsonl-cache.ts';
import { givenAnswer, givenInput, storeInput } from './inputs.ts';
import { ProblemTools } from './problem-tools.ts';
import { drawRanges, withValues } from './ranges.ts';
import { prepareRules } from './rules.ts';

export function inputOf(cache: Cache, { input, wire }: CaseInput): Input {
  return { input: dataOf(cache, input), wire: wire && dataOf(cache, wire) };
}

/** Makes a problem's cases. Each step is kept under a hash of what it was made from, and so is paid for once. */
export class CasePreparer {
  readonly tools: ProblemTools;
  private readonly cache: Cache;
  private readonly problem: Problem;
  private readonly jsonl: JsonlCache<unknown>;

  constructor(services: Services, problem: Problem) {
    this.cache = services.cache;
    this.problem = problem;
    this.tools = new ProblemTools(services, problem);
    this.jsonl = services.cache.jsonl('cases', hashOf(BUILD_ID, problem.id, problem.signature));
  }

  private async kept<T>(
    key: string,
    contentsOf: (value: T) => (Content | undefined)[],
    make: () => T | Promise<T>,
    isFinal: (value: T) => boolean = () => true,
  ): Promise<T> {
    const known = this.jsonl.get(key) as T | undefined;
    if (known && contentsOf(known).every((content) => !content || isAvailable(this.cache, content))) return known;
    const value = await make();
    if (isFinal(value)) this.jsonl.set(key, value);
    return value;
  }

  private given<T>(
    role: string,
    given: TextOrFile,
    contentsOf: (value: T) => (Content | undefined)[],
    make: () => T,
  ): T | Promise<T> {
    if ('text' in given) return make();
    const path = resolve(this.problem.dir, given.file);
    return this.kept(`${role} ${stampOf(path)} ${path}`, contentsOf, make);
  }

  async input({ input: source }: CaseSpec): Promise<CaseInput> {
    const contentsOf = ({ input, wire }: CaseInput): (Content | undefined)[] => [input, wire];
    if (!('seed' in source))
      return this.given('input', source, contentsOf, () => storeInput(this.cache, givenInput(this.problem, source)));
    const { seed, ...recipe } = source;
    return this.kept(hashOf('generate', await this.tools.generatorKey(recipe), recipe, seed), contentsOf, async () =>
      storeInput(this.cache, await this.tools.generate(withValues(recipe, drawRanges(recipe, seed)), seed)),
    );
  }

  async validate({ input }: CaseInput, group: Group): Promise<Tasks['validate']['reply']> {
    if (!this.problem.validator && !group.validators?.length) return { bounds: [] };
    const hash = await this.tools.validatorsKey(group);
    return this.kept(
      `validate ${hash} ${input.hash}`,
      () => [],
      () => this.tools.validate(dataOf(this.cache, input), group),
      ({ invalid }) => !invalid,
    );
  }

  async answer({ answer }: CaseSpec, input: CaseInput, limits: Limits): Promise<Content> {
    const itself = (content: Content): Content[] => [content];
    if (answer) return this.given('answer', answer, itself, () => givenAnswer(this.cache, this.problem, answer));
    if (this.problem.interactor) return storeContent(this.cache, Buffer.alloc(0));
    const key = hashOf('answer', (await this.tools.reference()).key, input.input.hash, limits, this.problem.allowances);
    return this.kept(key, itself, async () =>
      adoptContent(this.cache, await this.tools.answer(inputOf(this.cache, input), limits)),
    );
  }

  async prepare(spec: CaseSpec, group: Group): Promise<PreparedCase> {
    const input = await this.input(spec);
    const { invalid } = await this.validate(input, group);
    if (invalid)
      throw new JudgeError(
        `${group.validators?.length ? 'a validator' : this.problem.validator} rejects the input: ${invalid}`,
      );
    return { name: spec.name, ...input, answer: await this.answer(spec, input, group.limits), hint: spec.hint };
  }
}

async function prepareOnce(services: Services, problem: Problem, onCase?: () => void): Promise<PreparedProblem> {
  const preparer = new CasePreparer(services, problem);
  const rules = await prepareRules(services, problem);
  const groups = problem.groups.map((group) => ({ ...group, cases: new Array<PreparedCase>(group.cases.length) }));
  const places = problem.groups.flatMap(({ cases }, at) => cases.map((spec, index) => ({ spec, at, index })));
  await services.slots.each(places, async ({ spec, at, index }) => {
    const group = problem.groups[at];
    groups[at].cases[index] = await preparer.prepare(spec, group).catch(rethrowAt(`case ${group.name}/${spec.name}`));
    onCase?.();
  });
  return { id: problem.id, ...rules, groups };
}

/** Generates, validates and answers every case. A fault in the problem's programs is a judge error. */
export async function prepareProblem(
  services: Services,
  problem: Problem,
  onCase?: () => void,
): Promise<PreparedProblem> {
  const prepare = (): Promise<PreparedProblem> => prepareOnce(services, problem, onCase);
  if (!problem.zip) return services.cache.retryOnLoss(prepare);
  return (await import('../problems/foreign/unpack.ts')).withUnpacked(problem.zip, services.cache, prepare);
}
