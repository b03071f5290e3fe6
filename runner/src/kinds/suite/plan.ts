/** A solution is built once for each suite, with that suite's files and its framework's driver. */
import type { Harness, Language } from '../../languages/language.ts';
import { CompileError } from '../../model/submission.ts';
import type { BuildPlan } from '../../programs/build.ts';
import type { Program } from '../../programs/program.ts';
import { hashOf } from '../../storage/hash.ts';
import { memo } from '../../storage/memo.ts';
import type { BuildCase, Builds, PlanRequest } from '../kind.ts';
import { SuiteFiles } from './files.ts';
import type { Driver, Framework, Suite } from './framework.ts';
import type { SuiteGiven } from './index.ts';

interface SuiteHarness extends Harness {
  suite: Suite;
}

/** The language as the framework builds and starts it. */
export function drivenBy({ id, name, install }: Framework, driver: Driver, language: Language): Language {
  return {
    ...language,
    ...driver.traits,
    id: `${language.id}+${id}`,
    base: language.id,
    name,
    install,
    locate: (probe) => driver.locate(probe, language),
    build: (build) => driver.build(build, (build as Harness as SuiteHarness).suite, language),
    launch: (run) => driver.launch(run, language),
  };
}

async function planSuite(request: PlanRequest, files: SuiteFiles, file: string): Promise<BuildPlan | CompileError> {
  const { services, rules, language, additions } = request;
  const framework = files.frameworkOf(file);
  if (!framework.languages.includes(language.id)) {
    const wanted = services.languages.get(framework.languages[0]).name;
    return new CompileError(`This problem’s tests are for ${wanted}, and this solution is in ${language.name}.`);
  }
  const [driver, suite] = [await framework.load(), files.suiteAt(file)];
  const sources = driver.arrange?.(request.sources, suite) ?? request.sources;
  const provided = {
    ...additions.provided,
    ...Object.fromEntries(suite.files.map((name) => [name, files.suites.files[name]])),
  };
  const isOwn = ({ name }: { name: string }): boolean => !Object.hasOwn(provided, name);
  const { names: defined, helpers } = rules.ownFunctions ?? {};
  const harness: SuiteHarness = { ...additions.harness, suite, defined, helpers };
  return services.programs.plan(
    { ...sources, files: sources.files.filter(isOwn), data: sources.data?.filter(isOwn) },
    { ...additions, provided, harness, language: drivenBy(framework, driver, language) },
  );
}

export async function plan(request: PlanRequest): Promise<Builds> {
  const { services, rules, cases } = request;
  const files = new SuiteFiles(services.cache, rules);
  const suiteOf = ({ given }: BuildCase): string => (given as SuiteGiven).suite;
  const names = [...new Set(cases.map(suiteOf))];
  const plans = await Promise.all(names.map((name) => planSuite(request, files, name)));
  const built = new Map<string, Promise<Program>>();
  const finders = new Map<string, (test: string) => string>();
  const finderOf = (name: string): ((test: string) => string) =>
    files.frameworkOf(name).codeOf?.(files.suiteAt(name), (file) => files.textOf(file)) ?? (() => '');
  return {
    codeOf(item) {
      const { suite, test } = item.given as SuiteGiven;
      return test ? memo(finders, suite, () => finderOf(suite))(test) : '';
    },
    key: hashOf(plans.map((one) => (one instanceof CompileError ? one.message : one.key))),
    build: async (item = cases[0]) =>
      memo(built, suiteOf(item), async () => {
        const one = plans[names.indexOf(suiteOf(item))];
        if (one instanceof CompileError) throw one;
        return services.programs.build(one);
      }),
  };
}
