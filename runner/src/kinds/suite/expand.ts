/** Lists a suite's tests by running it on the reference. */
import { parse } from 'node:path';
import { JudgeError, rethrowAt } from '../../model/errors.ts';
import type { Content } from '../../model/prepared.ts';
import { VISIBILITIES } from '../../model/report.ts';
import { didYouMean } from '../../model/suggest.ts';
import { limitsFor, logOf } from '../../programs/solution.ts';
import type { Facts } from '../../sandbox/launch.ts';
import { excerptEnds } from '../../storage/data.ts';
import { hashOf } from '../../storage/hash.ts';
import type { ExpandRequest, Expansion } from '../kind.ts';
import { SuiteFiles } from './files.ts';
import type { TestEnd } from './framework.ts';
import type { SuiteGiven } from './index.ts';
import { runDriver } from './process.ts';

type Test = Pick<TestEnd, 'id' | 'name' | 'status' | 'message' | 'weight' | 'visibility'> & { file: string };

const SHOWN_FAILURES = 5;

async function list(request: ExpandRequest, files: SuiteFiles, file: string): Promise<Test[]> {
  const { services, rules, entry, reference, remember } = request;
  const { only, tests: typed } = entry.given as SuiteGiven<Content>;
  if (typed) return typed.map((test) => ({ ...test, file, status: 'passed' }));
  const framework = files.frameworkOf(file);
  const { key, shown, build } = await reference([{ given: { suite: file } }]);
  return remember(hashOf('suite', key, request.limits, rules.allowances, only), async () => {
    const program = await build();
    const one = limitsFor(rules, request.limits, program.language);
    // Each test is held to its own limit when the reference is judged.
    const limits = { ...one, timeMs: one.timeMs + rules.toolLimits.timeMs };
    const launch = { cache: services.cache, framework, program, limits };
    const { facts, failure, ended, unfinished, loadError, isDone } = await services.slots.use((runner) =>
      runDriver(runner, launch, []),
    );
    const cause = loadError
      ? `cannot be loaded with it: ${loadError.message}\n${loadError.trace ?? ''}`
      : (unfinished || !isDone) &&
        `does not get through ${unfinished?.id ?? 'it'}: ${failure?.message ?? 'it ended'}\n${logOf(program, facts.streams[2])}`;
    if (cause) {
      await services.programs.selfTest(program.language);
      throw new JudgeError(program.inOwnTerms(`the reference ${shown} ${cause}`.trim()));
    }
    const tests = ended.map(({ printed, trace, ...test }) => ({ ...test, file }));
    checkReference(shown, chosenBy(only, tests), facts);
    return tests;
  });
}

/** A name without parameters stands for the test with each of them. */
function isCalled({ id, name }: Test, wanted: string): boolean {
  return [id, id.replace(/ #[\d.]+$/, ''), name, name.replace(/[[(].*/, '')].includes(wanted);
}

function chosenBy(only: string[] | undefined, tests: Test[]): Test[] {
  return tests.filter((test) => only?.some((wanted) => isCalled(test, wanted)) ?? true);
}

function checkReference(shown: string, tests: Test[], { refusedProcess }: Facts): void {
  const odd = tests.find(({ visibility }) => visibility && !VISIBILITIES.some((word) => word === visibility));
  if (odd)
    throw new JudgeError(`${odd.name}: a visibility is one of ${VISIBILITIES.join(', ')}, not "${odd.visibility}"`);
  const failures = tests.filter(({ status }) => status === 'failed' || status === 'error');
  if (failures.length === 0) return;
  const lines = failures
    .slice(0, SHOWN_FAILURES)
    .map(({ name, message = '' }) => `${name}: ${excerptEnds(message, 400)}`);
  if (failures.length > lines.length) lines.push(`and ${failures.length - lines.length} more`);
  if (refusedProcess)
    lines.push('It tried to start a process. If the tests are meant to, add "processes: true" to problem.yaml.');
  const count = failures.length === 1 ? 'a test' : `${failures.length} tests`;
  throw new JudgeError(`the reference ${shown} fails ${count}:\n${lines.join('\n')}`);
}

export async function expand(request: ExpandRequest): Promise<Expansion> {
  const { services, rules, entry } = request;
  const { suite, only, input } = entry.given as SuiteGiven<Content>;
  const files = new SuiteFiles(services.cache, rules);
  const names = files.namedBy(suite);
  const listings: Test[][] = [];
  await services.slots.each(names, async (file, at) => {
    const listing = list(request, files, file);
    listings[at] = await (names.length > 1 ? listing.catch(rethrowAt(file)) : listing);
  });
  const all = listings.flat();
  const unknown = only?.find((wanted) => !all.some((test) => isCalled(test, wanted)));
  const known = all.map(({ name }) => name);
  if (unknown !== undefined) throw new JudgeError(`only: it has no test "${unknown}"${didYouMean(unknown, known)}`);
  const chosen = chosenBy(only, all);
  const passed = chosen.filter(({ status }) => status === 'passed');
  if (passed.length === 0)
    throw new JudgeError(chosen.length === 0 ? 'no test was found in it' : 'the reference skips every test of it');

  // As on Gradescope, where some tests have weights the others are worth nothing.
  const unweighted = all.some(({ weight }) => weight) ? 0 : undefined;
  const oneLine = (text: string): string => text.replace(/\p{Cc}+/gu, ' ').normalize();
  const cases = passed.map(({ file, id, name, weight = unweighted, visibility }) => ({
    ...entry,
    name: oneLine(name),
    fullName: oneLine(names.length > 1 ? `${parse(file).name}.${id}` : id),
    given: { input, suite: file, test: id },
    weight: weight === undefined ? entry.weight : weight * (entry.weight ?? 1),
    visibility: VISIBILITIES.find((word) => word === visibility),
  }));
  const idsOf = (tests: Test[]): string[] => tests.filter(({ status }) => status === 'passed').map(({ id }) => id);
  return {
    cases,
    listed: Object.fromEntries(names.map((file, at) => [file, idsOf(listings[at])])),
    notes: chosen
      .filter(({ status }) => status === 'skipped')
      .map(({ file, name }) => `${file}: the reference skips ${oneLine(name)}, so it is not a case`),
  };
}
