/** A package's example submissions. */
import { basename } from 'node:path';
import type { Languages } from '../../../languages/languages.ts';
import { RUN_FAILURES, RUN_VERDICTS } from '../../../model/jury.ts';
import type { Verdict } from '../../../model/verdict.ts';
import { type Expectation, writeExpectation } from '../../expectations.ts';
import type { CaseFiles } from '../translation.ts';
import { type CasePlaces, expectationOf, withGrades } from './demands.ts';
import { JuryLanguages } from './jury-language.ts';
import { expectedGrades, expectedResults } from './markers.ts';
import type { Package } from './package.ts';
import type { FlatGroup } from './scoring.ts';
import { type Entry, FOLDER_DEMANDS, readSubmissionsFile, SUBMISSIONS_FILE } from './submissions-file.ts';

const PARTIAL = 'partially_accepted';

/** In the legacy dialect a folder speaks of the verdict of the whole, and not of each case. */
const LEGACY_VERDICTS = new Map<string, Verdict[]>([
  ['accepted', ['AC']],
  ['wrong_answer', ['WA']],
  ['time_limit_exceeded', ['TLE']],
  ['run_time_error', ['RE', 'MLE']],
  ['brute_force', ['TLE', 'RE', 'MLE']],
  ['rejected', RUN_FAILURES],
]);

/** In these the folder counts, whatever `@EXPECTED_RESULTS@` says. */
const DOMJUDGE_FOLDERS = ['accepted', 'wrong_answer', 'time_limit_exceeded', 'run_time_error'];

/** The reference is run wherever the problem is used, so it should need a common toolchain. */
const REFERENCE_LANGUAGES = ['cpp', 'c', 'pypy', 'python', 'java'];

interface Layout {
  isLegacy: boolean;
  isScoring: boolean;
  groups: FlatGroup[];
  cases: Record<string, CaseFiles[]>;
}

/** Undefined where a legacy package says nothing of it. `entries` are those that match it. */
function expectedOf(
  pack: Package,
  path: string,
  entries: Entry[],
  { isLegacy, isScoring }: Layout,
  places: CasePlaces,
): Expectation | undefined {
  const folder = path.split('/')[1];
  const results = DOMJUDGE_FOLDERS.includes(folder) ? undefined : expectedResults(pack, path);
  const grades = folder === 'accepted' ? undefined : expectedGrades(pack, path);
  const override = entries.find(({ glob }) => glob.replace(/\/$/, '') === folder)?.demands[0];
  const isOverridden = (override?.permitted ?? override?.required ?? results) !== undefined;
  const isPartial = folder === PARTIAL && !isOverridden;
  if (isLegacy && !LEGACY_VERDICTS.has(folder) && !isPartial && !results && !grades && entries.length === 0)
    return undefined;

  const ofFolder = isLegacy && !isOverridden ? LEGACY_VERDICTS.get(folder) : undefined;
  const inherited = ofFolder || results ? undefined : FOLDER_DEMANDS.get(folder);
  const demands = entries.flatMap((entry) => entry.demands).filter((demand) => demand !== override);
  const allowed = results ?? ofFolder ?? (isPartial && !isScoring ? RUN_FAILURES : RUN_VERDICTS);
  const expectation = expectationOf(pack, allowed, [{ ...inherited, ...override }, ...demands], places);
  if (isPartial && isScoring && !expectation.score) expectation.partial = true;
  return grades ? withGrades(pack, path, expectation, grades, places) : expectation;
}

/** Finds the example submissions, and says what is expected of each as problem.yaml would. */
export function findSolutions(
  pack: Package,
  languages: Languages,
  layout: Layout,
): { reference?: string; solutions: Record<string, unknown> } {
  const places: CasePlaces = new Map(
    layout.groups.map(({ name, cases }) => [
      name,
      cases.map(({ path }, at) => ({ name: layout.cases[name][at].name, path: path.replace(/^data\//, '') })),
    ]),
  );
  const all = readSubmissionsFile(pack);
  const juryLanguages = new JuryLanguages(pack, languages);
  const solutions: Record<string, unknown> = {};
  const [unread, unbuilt]: string[][] = [[], []];
  const right: { path: string; rank: number }[] = [];
  const listed = (folder: string): string[] => pack.list(folder).filter((path) => path !== SUBMISSIONS_FILE);
  for (const folder of listed('submissions')) {
    if (pack.has(folder)) unread.push(folder);
    for (const path of listed(folder)) {
      const entries = all.filter(({ matches }) => matches(path.replace(/^submissions\//, '')));
      const stated = (key: 'language' | 'entrypoint'): string | undefined => entries.findLast((one) => one[key])?.[key];
      const expectation = expectedOf(pack, path, entries, layout, places);
      const language = expectation && juryLanguages.of(path, stated('language'));
      if (!expectation) unread.push(folder);
      else if (!language) unbuilt.push(basename(path));
      if (!expectation || !language) continue;

      const { id, isPlain } = language;
      const entry = juryLanguages.entryOf(path, language, stated('entrypoint'));
      if (stated('entrypoint') && !entry && !pack.has(path))
        pack.notes.push(`${SUBMISSIONS_FILE}: ${path} has no entrypoint "${stated('entrypoint')}"`);
      solutions[path] = writeExpectation({ ...expectation, language: isPlain ? undefined : id, entry });
      if (basename(folder) === 'accepted' && String(expectation.expected) === 'AC')
        right.push({ path, rank: [...REFERENCE_LANGUAGES, id].indexOf(id) });
    }
  }
  pack.leaveOut('verify goes by the standard folders of submissions/, and does not read', [...new Set(unread)]);
  pack.leaveOut('verify leaves out solutions that Umpire cannot build', unbuilt);
  return { reference: right.sort((a, b) => a.rank - b.rank)[0]?.path, solutions };
}
