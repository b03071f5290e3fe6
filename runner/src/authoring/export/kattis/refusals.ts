/** What a problem asks for that a Kattis package has no way to say. */
import { isDeepStrictEqual } from 'node:util';
import { kindOf } from '../../../kinds/kinds.ts';
import type { Expected, Given } from '../../../model/case.ts';
import type { Group, Problem } from '../../../model/problem.ts';

export const KINDS = ['program', 'interactive', 'multipass'];

/** Any other setting is refused, so that a new one cannot be dropped unnoticed. */
const PROBLEM_KEYS: (keyof Problem)[] = [
  ...(['id', 'title', 'aliases', 'wanted', 'dir', 'zip', 'notes', 'kind', 'groups', 'sharesPoints'] as const),
  ...([
    'limits',
    'toolLimits',
    'timeRule',
    'isForPyPy',
    'allowances',
    'checker',
    'interactor',
    'interactions',
    'passes',
    'feedback',
    'scratch',
  ] as const),
  ...([
    'generator',
    'validator',
    'reference',
    'solutions',
    'providedDir',
    'include',
    'constantsInSolutions',
    'main',
    'languages',
  ] as const),
  // It bears only on what is expected of the problem's solutions.
  'verdict',
  // These come with a kind, which is refused itself.
  ...(['signature', 'module', 'layout'] as const),
];
const GROUP_KEYS: (keyof Group)[] = [
  ...(['name', 'points', 'scoring', 'needs', 'public', 'sample'] as const),
  ...(['limits', 'checking', 'validators', 'cases'] as const),
];

const FEATURES: Record<string, string> = {
  sourceRules: 'rules about a solution’s source (forbid, require)',
  grader: 'a grader of its own (grader)',
  constants: 'constants that are filled in (constants)',
  processes: 'solutions that may start processes (processes)',
  sanitize: 'memory checks (sanitize)',
  arguments: 'command-line arguments (arguments)',
  files: 'files that a run is given (files)',
  writes: 'files that a run must write (writes)',
  inputFile: 'input that is read from a file (inputFile)',
  outputFile: 'output that is written to a file (outputFile)',
  exit: 'expected exit codes (exit)',
};
const OTHER_KINDS: Record<string, string> = {
  function: 'solutions that are a function or a class (function, class)',
  code: 'cases that are code (code)',
  suite: 'test suites (suite)',
};

function othersIn(settings: object, known: string[]): string[] {
  return Object.entries(settings)
    .filter(([key, value]) => !known.includes(key) && value !== undefined && value !== false)
    .filter(([key, value]) => !isDeepStrictEqual(value, []) && !(key === 'exit' && value === 0))
    .map(([key]) => FEATURES[key] ?? `the setting "${key}"`);
}

/** Whether solutions are limited to some languages only because those alone have a `main`. */
export function hasLanguagesOfMain({ languages = {}, main }: Problem): boolean {
  return main !== undefined && isDeepStrictEqual(Object.keys(languages).sort(), Object.keys(main).sort());
}

function ofLimits({ groups }: Problem): string[] {
  const names = { timeMs: 'time', memoryKb: 'memory', outputBytes: 'output' } as const;
  const differing = (Object.keys(names) as (keyof typeof names)[]).filter((key) =>
    groups.some(({ limits }) => limits[key] !== groups[0].limits[key]),
  );
  return differing.map((key) => `a limit that differs between groups (limits.${names[key]})`);
}

/** `groups` are the problem's own or, since a generator may give more than an input, the finished ones. */
export function refusalsOfCases(
  groups: Group<{ given?: Partial<Given<unknown>>; expected?: Expected<unknown> }>[],
): string[] {
  const places = new Map<string, Set<string>>();
  for (const group of groups) {
    const ofCases = group.cases.flatMap(({ given, expected }) =>
      othersIn({ ...given, ...expected }, ['input', 'output', 'code', 'raises', 'test', 'suite']),
    );
    const ofScoring = typeof group.scoring === 'object' ? ['scoring by steps (scoring)'] : [];
    for (const feature of [...othersIn(group, GROUP_KEYS), ...ofScoring, ...ofCases])
      places.set(feature, (places.get(feature) ?? new Set()).add(group.name));
  }
  return [...places].map(([feature, names]) => `${feature}, in ${[...names].join(', ')}`);
}

export function kindsOf(problem: Problem): string[] {
  return [...new Set(problem.groups.flatMap(({ cases }) => cases.map((spec) => kindOf(problem, spec).id)))];
}

export function refusalsOfProblem(problem: Problem): string[] {
  const { languages } = problem;
  const hasFlags = Object.values(languages ?? {}).some(({ flags }) => flags.length > 0);
  return [
    ...kindsOf(problem).flatMap((id) => (KINDS.includes(id) ? [] : (OTHER_KINDS[id] ?? `problems of the kind ${id}`))),
    ...othersIn(problem, PROBLEM_KEYS),
    ...(languages && !hasLanguagesOfMain(problem) ? ['a list of allowed languages (languages)'] : []),
    ...(hasFlags ? ['a language’s own flags (languages)'] : []),
    ...ofLimits(problem),
    ...(problem.reference || problem.solutions.length > 0
      ? []
      : ['a problem with no solution: a package needs an accepted one']),
  ];
}
