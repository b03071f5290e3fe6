import { resolve } from 'node:path';
import { PROTOCOLS } from '../checkers/protocols.ts';
import { kindOf } from '../kinds/kinds.ts';
import type { Asked, Case, Expected, Given } from '../model/case.ts';
import { JudgeError } from '../model/errors.ts';
import type { Limits } from '../model/limits.ts';
import type { PreparedRules } from '../model/prepared.ts';
import type { Group, InputValidator, KindRules, Problem, Recipe } from '../model/problem.ts';
import { ValueError } from '../model/values.ts';
import { bundleModule } from '../modules/bundle.ts';
import type { Trace } from '../modules/random.ts';
import type { Module, Tasks } from '../modules/tasks.ts';
import { stampOfData } from '../problems/folder.ts';
import { failureOf } from '../programs/failure.ts';
import { type ProblemProgram, planProblemProgram, readToolSources, toolError } from '../programs/problem-programs.ts';
import { toolLaunch } from '../programs/program.ts';
import type { Services } from '../programs/services.ts';
import { logOf } from '../programs/solution.ts';
import { LOG, NOTHING, OUTPUT } from '../sandbox/launch.ts';
import { opened } from '../storage/content.ts';
import { type Data, discard, readAll } from '../storage/data.ts';
import { shownPath, stampOf } from '../storage/files.ts';
import { hashOf } from '../storage/hash.ts';
import { memo } from '../storage/memo.ts';
import { Reference } from './reference.ts';
import { prepareRules } from './rules.ts';
import { filesWrittenBy, type Written, writtenAs } from './written-files.ts';

/** Runs a problem's generators, validator and reference. It caches nothing that they make. */
export class ProblemTools {
  /** All that a kind needs of the problem in order to read a case. */
  readonly kindRules: KindRules;
  readonly reference: Reference;
  private readonly services: Services;
  private readonly problem: Problem;
  private readonly modules = new Map<string, Promise<Module>>();
  private readonly programs = new Map<string, Promise<ProblemProgram>>();
  private readonly written = new Map<string, Promise<Written>>();
  private dataStamp?: string;
  private preparedRules?: Promise<PreparedRules>;

  constructor(services: Services, problem: Problem) {
    this.services = services;
    this.problem = problem;
    const { groups, solutions, notes, title, aliases, limits, toolLimits, timeRule, checker, feedback, ...rest } =
      problem;
    this.kindRules = rest;
    this.reference = new Reference(services, problem, () => this.rules());
  }

  private module(name: string): Promise<Module> {
    return memo(this.modules, name, () => bundleModule(this.services.cache, this.problem.dir, name));
  }

  rules(): Promise<PreparedRules> {
    this.preparedRules ??= prepareRules(this.services, this.problem);
    return this.preparedRules;
  }

  private program(name: string): Promise<ProblemProgram> {
    const { dir } = this.problem;
    return memo(this.programs, name, async () =>
      planProblemProgram(
        this.services,
        shownPath(resolve(dir, name)),
        readToolSources(this.services, this.problem, name),
      ),
    );
  }

  /** The key of something that runs in the problem's folder, and may read what lies there. */
  private withData(key: string): string {
    this.dataStamp ??= stampOfData(this.problem.dir);
    return `${key} ${this.dataStamp}`;
  }

  private async moduleKey(name: string): Promise<string> {
    const { hash, readsFiles } = await this.module(name);
    return readsFiles ? this.withData(hash) : hash;
  }

  /** Changes whenever the recipe's generator does. */
  async generatorKey(recipe: Recipe): Promise<string> {
    if (!('command' in recipe)) return this.moduleKey(this.problem.generator as string);
    const name = String(recipe.command[0]);
    return this.services.languages.ofFile(name)
      ? (await this.program(name)).key
      : this.withData(stampOf(resolve(this.problem.dir, name)));
  }

  /** The recipe's ranges have their values already. A module can replay a trace in place of the seed, and record one. */
  async generate(
    recipe: Recipe,
    seed: number,
    { trace, record = false }: { trace?: Trace; record?: boolean } = {},
  ): Promise<Tasks['generate']['reply']> {
    if ('command' in recipe) {
      const words = recipe.command.map((word) => String(word).replaceAll('{seed}', String(seed)));
      return { given: await this.givenByCommand(words, recipe.writes) };
    }
    const { slots, hosts, cache } = this.services;
    const { generator, toolLimits } = this.problem;
    const module = await this.module(generator as string);
    const request = {
      parameters: recipe.generate,
      draws: trace ?? seed,
      record,
      rules: this.kindRules,
      scratch: cache.scratchPath(),
    };
    return slots.use(() => hosts.call('generate', module, request, toolLimits));
  }

  private async runCommand([name, ...words]: string[], cwd?: string): Promise<Data> {
    const { toolLimits } = this.problem;
    const path = resolve(this.problem.dir, name);
    const streams = [NOTHING, OUTPUT, LOG];
    // A file in no language is run as it is: a script, or a program that is built already.
    const program = this.services.languages.ofFile(name) && (await (await this.program(name)).build());
    const launch =
      program?.asTool(toolLimits, streams, words, cwd) ??
      toolLaunch([path, ...words], cwd ?? this.problem.dir, toolLimits, streams);
    const facts = await this.services.slots.use(
      async (runner) => program?.run(runner, launch) ?? (await runner.run([launch]))[0],
    );
    if (failureOf(facts, toolLimits, program?.language)) throw toolError(shownPath(path), program, facts, toolLimits);
    return facts.streams[1];
  }

  /** A command that writes many inputs is run once for them all. */
  private async writtenByCommand(words: string[], name: string, shown: string): Promise<Buffer> {
    const { cache } = this.services;
    const written = await memo(this.written, JSON.stringify(words), () =>
      filesWrittenBy(cache, async (cwd) => discard(await this.runCommand(words, cwd))),
    );
    return readAll(opened(cache, { input: writtenAs(written, name, shown) }).input);
  }

  private async givenByCommand(words: string[], writes?: string): Promise<Given<Data>> {
    const shown = shownPath(resolve(this.problem.dir, words[0]));
    const input = await (writes === undefined ? this.runCommand(words) : this.writtenByCommand(words, writes, shown));
    const { parseInput } = kindOf(this.problem);
    if (!parseInput) return { input };
    try {
      return parseInput(readAll(input), this.problem);
    } catch (error) {
      throw error instanceof ValueError ? new JudgeError(`${shown}: ${error.describe()}`) : error;
    } finally {
      discard(input);
    }
  }

  /** Changes whenever one of a group's validators does. */
  async validatorsKey({ name, validators = [] }: Group): Promise<string> {
    const { validator } = this.problem;
    const programs = await Promise.all(validators.map(({ program }) => this.program(program)));
    return hashOf(
      validator && [await this.moduleKey(validator), name],
      validators,
      programs.map(({ key }) => key),
    );
  }

  private async objection(validator: InputValidator, input: Data): Promise<string | undefined> {
    const { toolLimits } = this.problem;
    const own = await this.program(validator.program);
    const program = await own.build();
    const launch = program.asTool(toolLimits, [{ kind: 'input', data: input }, LOG, LOG], validator.arguments ?? []);
    const facts = await this.services.slots.use((runner) => program.run(runner, launch));
    if (facts.stopped || facts.signal === 'SIGKILL') throw toolError(own.shown, program, facts, toolLimits);
    if (facts.exitCode === PROTOCOLS[validator.protocol].acceptCode) return undefined;
    const said = (logOf(program, facts.streams[2]) || logOf(program, facts.streams[1])).trim();
    return `${validator.program}: ${said || (failureOf(facts, toolLimits, program.language)?.message ?? 'exit code 0')}`;
  }

  async validate(given: Given<Data>, { name: group, validators = [] }: Group): Promise<Tasks['validate']['reply']> {
    for (const program of validators) {
      const invalid = await this.objection(program, given.input);
      if (invalid) return { invalid, bounds: [] };
    }
    const { validator, toolLimits } = this.problem;
    if (!validator) return { bounds: [] };
    const module = await this.module(validator);
    return this.services.slots.use(() =>
      this.services.hosts.call('validate', module, { given, group, isJson: kindOf(this.problem).isJson }, toolLimits),
    );
  }

  answer(item: Case<Data>, asked: Asked, limits: Limits): Promise<Expected<Data>> {
    return this.reference.answer(item, asked, limits);
  }
}
