import { resolve } from 'node:path';
import { PROTOCOLS } from '../checkers/protocols.ts';
import { typeFault } from '../checkers/value-checker.ts';
import { JudgeError } from '../model/errors.ts';
import type { Limits } from '../model/limits.ts';
import type { Group, InputValidator, Problem, Recipe } from '../model/problem.ts';
import { bundleModule } from '../modules/bundle.ts';
import type { Trace } from '../modules/random.ts';
import type { Input, Module, Tasks } from '../modules/tasks.ts';
import { stampOfData } from '../problems/folder.ts';
import { failureOf } from '../programs/failure.ts';
import {
  type ProblemProgram,
  planProblemProgram,
  readProblemSources,
  toolError,
} from '../programs/problem-programs.ts';
import { toolLaunch } from '../programs/program.ts';
import { withRepeats } from '../programs/repeats.ts';
import type { Services } from '../programs/services.ts';
import { limitsFor, logOf, runSolution } from '../programs/solution.ts';
import { LOG, NOTHING, OUTPUT } from '../sandbox/launch.ts';
import { type Data, discard } from '../storage/data.ts';
import { shownPath, stampOf } from '../storage/files.ts';
import { hashOf } from '../storage/hash.ts';
import { memo } from '../storage/memo.ts';
import { printedInput } from './inputs.ts';

/** The reference was too slow or too large for an input. */
export class OverLimit extends JudgeError {}

/** Runs a problem's generators, validator and reference. It caches nothing that they make. */
export class ProblemTools {
  private readonly services: Services;
  private readonly problem: Problem;
  private readonly modules = new Map<string, Promise<Module>>();
  private readonly programs = new Map<string, Promise<ProblemProgram>>();
  private dataStamp?: string;

  constructor(services: Services, problem: Problem) {
    this.services = services;
    this.problem = problem;
  }

  module(name: string): Promise<Module> {
    return memo(this.modules, name, () => bundleModule(this.services.cache, this.problem.dir, name));
  }

  private program(name: string, asSolution: boolean): Promise<ProblemProgram> {
    const { dir, signature } = this.problem;
    return memo(this.programs, `${asSolution} ${name}`, async () =>
      planProblemProgram(
        this.services,
        shownPath(resolve(dir, name)),
        readProblemSources(this.services, dir, name, asSolution ? signature?.name : undefined),
        asSolution ? signature : undefined,
      ),
    );
  }

  reference(): Promise<ProblemProgram> {
    return this.program(this.problem.reference as string, true);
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
      ? (await this.program(name, false)).key
      : this.withData(stampOf(resolve(this.problem.dir, name)));
  }

  /** The recipe's ranges have their values already. A module can replay a trace in place of the seed, and record one. */
  async generate(
    recipe: Recipe,
    seed: number,
    { trace, record = false }: { trace?: Trace; record?: boolean } = {},
  ): Promise<Input & { trace?: Trace }> {
    if ('command' in recipe)
      return this.runCommand(recipe.command.map((word) => String(word).replaceAll('{seed}', String(seed))));
    const { slots, hosts, cache } = this.services;
    const { generator, signature, toolLimits } = this.problem;
    const module = await this.module(generator as string);
    const request = {
      parameters: recipe.generate,
      draws: trace ?? seed,
      record,
      signature,
      scratch: cache.scratchPath(),
    };
    return slots.use(() => hosts.call('generate', module, request, toolLimits));
  }

  private async runCommand([name, ...words]: string[]): Promise<Input> {
    const { toolLimits } = this.problem;
    const path = resolve(this.problem.dir, name);
    const streams = [NOTHING, OUTPUT, LOG];
    // A file in no language is run as it is: a script, or a program that is built already.
    const program = this.services.languages.ofFile(name) && (await (await this.program(name, false)).build());
    const launch =
      program?.asTool(toolLimits, streams, words) ??
      toolLaunch([path, ...words], this.problem.dir, toolLimits, streams);
    const facts = await this.services.slots.use(
      async (runner) => program?.run(runner, launch) ?? (await runner.run([launch]))[0],
    );
    if (failureOf(facts, toolLimits, program?.language)) throw toolError(shownPath(path), program, facts, toolLimits);
    return printedInput(this.problem, facts.streams[1], shownPath(path));
  }

  /** Changes whenever one of a group's validators does. */
  async validatorsKey({ validators = [] }: Group): Promise<string> {
    const { validator } = this.problem;
    const programs = await Promise.all(validators.map(({ program }) => this.program(program, false)));
    return hashOf(
      validator && (await this.moduleKey(validator)),
      validators,
      programs.map(({ key }) => key),
    );
  }

  private async objection(validator: InputValidator, input: Data): Promise<string | undefined> {
    const { toolLimits } = this.problem;
    const own = await this.program(validator.program, false);
    const program = await own.build();
    const launch = program.asTool(toolLimits, [{ kind: 'input', data: input }, LOG, LOG], validator.arguments ?? []);
    const facts = await this.services.slots.use((runner) => program.run(runner, launch));
    if (facts.stopped || facts.signal === 'SIGKILL') throw toolError(own.shown, program, facts, toolLimits);
    if (facts.exitCode === PROTOCOLS[validator.protocol].acceptCode) return undefined;
    const said = (logOf(program, facts.streams[2]) || logOf(program, facts.streams[1])).trim();
    return `${validator.program}: ${said || (failureOf(facts, toolLimits, program.language)?.message ?? 'exit code 0')}`;
  }

  async validate(input: Data, { validators = [] }: Group): Promise<Tasks['validate']['reply']> {
    for (const program of validators) {
      const invalid = await this.objection(program, input);
      if (invalid) return { invalid, bounds: [] };
    }
    const { validator, signature, toolLimits } = this.problem;
    if (!validator) return { bounds: [] };
    const module = await this.module(validator);
    return this.services.slots.use(() =>
      this.services.hosts.call('validate', module, { input, signature }, toolLimits),
    );
  }

  /** What the reference makes of an input, within the limits that every solution has. */
  async answer({ input, wire }: Input, groupLimits: Limits): Promise<Data> {
    const { signature } = this.problem;
    const own = await this.reference();
    const program = await own.build();
    const limits = limitsFor(this.problem, groupLimits, program.language);
    const { value: run } = await withRepeats(this.services.slots, limits.timeMs, async (runner) => {
      const value = await runSolution(runner, program, limits, wire ?? input, signature !== undefined);
      if (value.failure) discard(value.output);
      return { facts: value.facts, timedOut: value.failure?.verdict === 'TLE', value };
    });
    const fault = run.failure
      ? `${run.failure.verdict}, ${run.failure.message}`
      : signature && typeFault(run.output, signature.returns);
    if (!fault) return run.output;
    const message = `the reference ${own.shown} failed: ${fault}\n${logOf(program, run.facts.streams[2])}`.trim();
    throw ['TLE', 'MLE'].includes(run.failure?.verdict ?? '') ? new OverLimit(message) : new JudgeError(message);
  }
}
