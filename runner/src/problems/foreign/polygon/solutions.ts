/** A Polygon package's tagged solutions. */
import { basename, join } from 'node:path';
import type { Languages } from '../../../languages/languages.ts';
import { RUN_FAILURES } from '../../../model/jury.ts';
import type { Verdict } from '../../../model/verdict.ts';
import { writeExpectation } from '../../expectations.ts';
import { SOLUTIONS, visibleNames } from '../../folder.ts';
import { attribute, type Descriptor, type Element, elementsAt } from './descriptor.ts';
import type { TestGroup } from './groups.ts';
import { canBuild, needsWindows, sourceOf } from './programs.ts';

const NOT_RUN = 'do-not-run';

const EXPECTED = new Map<string | undefined, Verdict[]>([
  ['main', ['AC']],
  ['accepted', ['AC']],
  ['wrong-answer', ['WA']],
  ['presentation-error', ['WA']],
  ['time-limit-exceeded', ['TLE']],
  ['memory-limit-exceeded', ['MLE']],
  ['runtime-error', ['RE']],
  ['time-limit-exceeded-or-accepted', ['AC', 'TLE']],
  ['time-limit-exceeded-or-memory-limit-exceeded', ['TLE', 'MLE']],
  ['rejected', RUN_FAILURES],
  ['failed', RUN_FAILURES],
]);

function byGroup(solution: Element, groups: TestGroup[]): Record<string, Verdict[]> {
  const entries = elementsAt(solution, 'extra-tags/extra-tag').flatMap((extra) => {
    const group = groups.find(({ original }) => original && original === attribute(extra, 'group'));
    const expected = EXPECTED.get(attribute(extra, 'tag'));
    // Polygon runs a group even where one that it depends on has failed.
    return group && expected ? [[group.name, group.needs.length > 0 ? [...expected, 'SKIP'] : expected]] : [];
  });
  return Object.fromEntries(entries);
}

/** `allowed` are the only languages that the problem takes, if it has a grader. */
export function findSolutions(
  pack: Descriptor,
  languages: Languages,
  groups: TestGroup[],
  allowed?: string[],
): { reference?: string[]; solutions: Record<string, unknown> } {
  // A source in solutions/ would otherwise have to be right.
  const unlisted = visibleNames(join(pack.dir, SOLUTIONS)).filter((name) => languages.ofFile(name));
  const solutions: Record<string, unknown> = Object.fromEntries(
    unlisted.map((name) => [`${SOLUTIONS}/${name}`, 'skip']),
  );
  const [unbuilt, unknown, right]: string[][] = [[], [], []];
  const elements = pack.all('assets/solutions/solution');
  for (const element of elements) {
    const [source, tag] = [sourceOf(element), attribute(element, 'tag')];
    const expected = EXPECTED.get(tag);
    if (!source || tag === NOT_RUN) continue;
    const { path, type } = source;
    const isAllowed = allowed?.includes(languages.ofFile(path)?.id ?? '') ?? true;
    if (!expected) unknown.push(`${basename(path)} (${tag})`);
    else if (!pack.has(path) || !canBuild(source, languages) || !isAllowed) unbuilt.push(basename(path));
    else {
      const language = type.startsWith('python.pypy') ? 'pypy' : undefined;
      const key = path.includes('/') ? path : `./${path}`;
      solutions[key] = writeExpectation({ expected, groups: byGroup(element, groups), language });
      if (tag === 'main') right.unshift(key);
      if (tag === 'accepted') right.push(key);
    }
  }
  // A package that was put together by hand may tag none.
  if (elements.length === 0) return { solutions: {} };
  pack.leaveOut('verify leaves out solutions that are missing or that Umpire cannot build', unbuilt);
  pack.leaveOut('verify leaves out solutions whose tags it does not know', unknown);
  const forWindows = right.filter((path) => needsWindows(pack, path));
  pack.leaveOut('these give no answers and may fail, as %I64d works only on Windows', forWindows);
  const trusted = right.filter((path) => !forWindows.includes(path));
  // The main solution was written for Windows, and may not compile here.
  return { reference: trusted.length > 0 ? trusted : undefined, solutions };
}
