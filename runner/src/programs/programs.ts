import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import { isFault, JudgeError } from '../model/errors.ts';
import { TOOLCHAIN_LIMITS } from '../model/limits.ts';
import type { SandboxStatus } from '../model/report.ts';
import { CompileError, type Sources } from '../model/submission.ts';
import { LOG, OUTPUT } from '../sandbox/launch.ts';
import { protectsModes } from '../sandbox/status.ts';
import { discard, excerpt } from '../storage/data.ts';
import { hashOf } from '../storage/hash.ts';
import { BUILD_ID } from '../storage/install.ts';
import { memo } from '../storage/memo.ts';
import { type Additions, type BuildPlan, type Built, buildAfresh, findBuilt } from './build.ts';
import { type BuildServices, buildLimitsOf, UnsteadyCompileError } from './build-folder.ts';
import { failureOf } from './failure.ts';
import { Program } from './program.ts';
import { Toolchains } from './toolchains.ts';

const RETRY_MS = 60_000;
const MESSAGE_BYTES = 4000;

/** Builds each program once, and keeps it in the cache under a hash of all that went into it. */
export class Programs {
  readonly toolchains: Toolchains;
  private readonly services: BuildServices;
  private readonly languages: Languages;
  private readonly sandbox: SandboxStatus;
  /** Only those under way: the cache has the rest. */
  private readonly builds = new Map<string, Promise<Program>>();
  private readonly selfTests = new Map<string, Promise<void>>();

  constructor(services: BuildServices, languages: Languages, sandbox: SandboxStatus) {
    this.services = services;
    this.languages = languages;
    this.sandbox = sandbox;
    this.toolchains = new Toolchains(services.cache);
  }

  async plan(sources: Sources, additions: Additions = {}): Promise<BuildPlan> {
    const { harness = {}, provided, flags = [] } = additions;
    const own = additions.language ?? this.languages.get(sources.language);
    const language = { ...own, flags: [...own.flags, ...flags] };
    const toolchain = await this.toolchains.of(language);
    // An uncontained build may have read anything, so it must never stand in for a contained one.
    const setting = [BUILD_ID, this.sandbox.protections, this.sandbox.landlockVersion, buildLimitsOf(language)];
    const key = hashOf(setting, toolchain.fingerprint, language.flags, language.definition, sources, harness, provided);
    return { key, language, toolchain, sources, harness, provided };
  }

  /** Throws a compile error only if the toolchain is known to work. */
  build(plan: BuildPlan): Promise<Program> {
    return memo(this.builds, plan.key, async () => {
      const { cache } = this.services;
      const failureKey = `${plan.key}.failure`;
      const built = findBuilt(cache, plan.key);
      if (built) return this.programOf(plan, built);
      const failure = cache.readJson<string>('builds', failureKey);
      if (failure !== undefined) throw new CompileError(failure);
      try {
        return this.programOf(plan, await buildAfresh(this.services, plan));
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        await this.selfTest(plan.language, { sanitize: plan.harness?.sanitize });
        const log = excerpt(Buffer.from(error.message.trimEnd()), MESSAGE_BYTES);
        const { withCause } = await import('../hints/hints.ts');
        const message = withCause({ ...plan, log, toolchainVersion: plan.toolchain.version });
        if (!(error instanceof UnsteadyCompileError)) cache.writeJson('builds', failureKey, message);
        throw new CompileError(message);
      }
    }).finally(() => this.builds.delete(plan.key));
  }

  private programOf({ language, toolchain, harness }: BuildPlan, built: Built): Program {
    const policy = this.services.policies.for('run', language, toolchain, built.folders);
    const isContained = protectsModes(this.sandbox);
    return new Program(language, toolchain, built, policy, isContained, this.services.cache, harness);
  }

  /** Throws a judge error unless a right program in this language builds and runs. A pass is remembered. */
  selfTest(language: Language, { again, sanitize }: { again?: boolean; sanitize?: boolean } = {}): Promise<void> {
    if (language.base) return this.selfTest(this.languages.get(language.base), { again, sanitize });
    if (language.selfTest === '') return this.toolchains.of(language).then(() => {});
    const sanitizer = sanitize ? language.sanitizer : undefined;
    const name = `${language.id}${sanitizer ? ' sanitized' : ''}`;
    return memo(this.selfTests, name, async () => {
      if (sanitizer) await this.selfTest(language);
      const files = [{ name: `main${language.extensions[0]}`, text: language.selfTest }];
      const plan = await this.plan(
        { language: language.id, files, main: files[0].name },
        { harness: sanitizer && { sanitize } },
      );
      const passKey = `${plan.key}.passed`;
      if (!again && this.services.cache.readJson('toolchains', passKey)) return;
      const fault = await this.services.cache.retryOnLoss(() => this.faultOfSelfTest(plan));
      if (fault && sanitizer)
        throw new JudgeError(
          `memory checks for ${language.name} do not work here: their self-test ${fault}\nTo install them: ${sanitizer.install}`,
        );
      if (fault)
        throw new JudgeError(
          `${language.name} does not work here: its self-test ${fault}\nTo install it: ${language.install}`,
        );
      this.services.cache.writeJson('toolchains', passKey, true);
    }).catch((error: unknown) => {
      // A server runs for long enough to see the cause mended.
      if (isFault(error)) setTimeout(() => this.selfTests.delete(name), RETRY_MS).unref();
      else this.selfTests.delete(name);
      throw error;
    });
  }

  private async faultOfSelfTest(plan: BuildPlan): Promise<string | undefined> {
    let program: Program;
    try {
      program = this.programOf(
        plan,
        findBuilt(this.services.cache, plan.key) ?? (await buildAfresh(this.services, plan)),
      );
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      return `did not compile:\n${excerpt(Buffer.from(error.message))}`;
    }
    const launch = program.asSolution(TOOLCHAIN_LIMITS, [{ kind: 'input', data: Buffer.from('20 22\n') }, OUTPUT, LOG]);
    const facts = await this.services.slots.use((runner) => program.run(runner, launch));
    const printed = excerpt(facts.streams[1]).trim();
    discard(facts.streams[1]);
    const failure = failureOf(facts, TOOLCHAIN_LIMITS, plan.language);
    if (failure) return `${failure.message}\n${excerpt(facts.streams[2])}`.trim();
    return printed === '42' ? undefined : `printed ${JSON.stringify(printed)} instead of 42`;
  }
}
