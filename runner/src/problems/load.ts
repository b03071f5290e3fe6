import { basename, join, resolve } from 'node:path';
import { KINDS, kindOf } from '../kinds/kinds.ts';
import type { Languages } from '../languages/languages.ts';
import { InputError } from '../model/errors.ts';
import { isTool, type Problem, type ProblemName, type Rules, type Wanted } from '../model/problem.ts';
import { isFolder, readRegularFile, shownPath } from '../storage/files.ts';
import { decodeText } from '../storage/text.ts';
import { readBuildRules } from './build-rules.ts';
import { readCases } from './cases-file.ts';
import { checkExpectations } from './expectations.ts';
import { filesUnder, findModule, findYaml, foreignFormatOf, providedNames } from './folder.ts';
import { foreignTitle, type Translated, translate } from './foreign/translate.ts';
import { readPath } from './given.ts';
import { checkGroups, checkWeights, makeGroups, notesOnGroups, notesOnPoints } from './groups.ts';
import { type Implied, impliedCases, impliedMain, impliedReference } from './implied.ts';
import { isImportedByMain } from './imported.ts';
import { problemSchema, type Settings } from './problem-schema.ts';
import { DEFAULT_RULES, readGroupRules, readRules } from './rules.ts';
import { readSolutions } from './solutions.ts';
import { readSourceRules } from './source-rules.ts';
import { readSteps } from './steps.ts';
import { MAX_FILE_BYTES, YamlFile } from './yaml-file.ts';

const NO_CASES = 'a problem needs a cases.yaml, or else a test suite in tests/ and one solution in solutions/';

function openYaml(dir: string, stem: 'problem' | 'cases', translation?: Translated): YamlFile | undefined {
  if (translation) return new YamlFile(join(dir, `${stem}.yaml`), translation[stem]);
  const path = findYaml(dir, stem);
  return path === undefined ? undefined : new YamlFile(path);
}

function readSettings(
  dir: string,
  translation?: Translated,
  implied?: Implied,
): { file?: YamlFile; settings: Settings } {
  const file = openYaml(dir, 'problem', translation) ?? (implied && new YamlFile(join(dir, 'problem.yaml'), '{}'));
  return { file, settings: { ...(file?.readable ? file.checkKeys(problemSchema) : {}), ...implied } };
}

/** What problem.yaml says, in its own words and without its comments. */
export function settingsAsTyped(dir: string, languages: Languages): Record<string, unknown> {
  return { ...Object(openYaml(dir, 'problem', translate(dir, languages))?.value) };
}

function nameOf(dir: string, settings: Settings): ProblemName {
  const id = basename(dir).normalize();
  return { id, title: settings.title || id, aliases: settings.aliases ?? [], dir };
}

function wantedBy(rules: Rules, dir: string): Wanted {
  return {
    languages: rules.languages && Object.keys(rules.languages),
    libraryIn: rules.main && Object.keys(rules.main),
    provided: providedNames(dir).map((name) => basename(name).normalize()),
    ...kindOf(rules).wanted?.(rules),
  };
}

/** The name by which cases call into a solution, and the paths of its files. */
function moduleOf(dir: string, reference: string | undefined, settings: Settings): Settings['module'] {
  if (!reference) return settings.module;
  const [name, path] = [basename(reference), resolve(dir, reference)];
  return { name, files: isFolder(path) ? filesUnder(path) : [name] };
}

function wantedOfLibrary(files: string[], languages: Languages): Wanted {
  return {
    libraryIn: languages.all.map(({ id }) => id),
    named: files.filter((name) => languages.ofFile(name)).map((name) => basename(name).normalize()),
  };
}

/** Cases can be many, so they are parsed only if one, or a provided file, may call into the solution. Their mistakes are told later. */
function wantedByCases(dir: string, languages: Languages): Wanted | undefined {
  const path = findYaml(dir, 'cases');
  const keys = KINDS.flatMap(({ isLibrary, caseKey }) => (isLibrary ? [caseKey] : []));
  try {
    const text = path && keys.length > 0 ? decodeText(readRegularFile(path, MAX_FILE_BYTES)) : '';
    const mayCall = !path || providedNames(dir).length > 0 || new RegExp(`\\b(${keys.join('|')})["']? *:`).test(text);
    return mayCall ? loadProblem(dir, languages).wanted : undefined;
  } catch {
    return undefined;
  }
}

/** Only a package that brings its own main file changes which of an author's files are the solution. */
function wantedByPackage(dir: string, languages: Languages): Wanted | undefined {
  try {
    const mayHaveMain = isFolder(join(dir, 'include')) || foreignFormatOf(dir) === 'polygon';
    return mayHaveMain ? loadProblem(dir, languages).wanted : undefined;
  } catch {
    return undefined;
  }
}

/** Enough to match files to the problem. Undefined if problem.yaml has mistakes, which loading it will list. */
export function readProblemName(dir: string, languages: Languages): ProblemName | undefined {
  if (foreignFormatOf(dir))
    return { ...nameOf(dir, { title: foreignTitle(dir) }), wanted: wantedByPackage(dir, languages) };
  const { file, settings } = readSettings(dir);
  if (file?.mistakes.length) return undefined;
  const rules = {
    ...(file ? readRules(file, dir, settings) : DEFAULT_RULES),
    ...readBuildRules(file, dir, settings, languages),
  };
  return { ...nameOf(dir, settings), wanted: wantedByCases(dir, languages) ?? wantedBy(rules, dir) };
}

/** Reads and checks a problem's folder, and throws every mistake in it at once. It runs none of its programs. */
export function loadProblem(dir: string, languages: Languages): Problem {
  const translation = translate(dir, languages);
  if (translation) return readProblem(dir, languages, translation);
  let [implied, problem]: [Implied?, Problem?] = [];
  try {
    problem = readProblem(dir, languages);
  } catch (error) {
    // A problem that is whole without a reference is not given one.
    const reference = error instanceof InputError && impliedReference(dir, readSettings(dir).settings, languages);
    if (!reference) throw error;
    implied = { reference: [reference] };
    problem = readProblem(dir, languages, undefined, implied);
  }
  const main = impliedMain(problem, languages);
  return main ? readProblem(dir, languages, undefined, { ...implied, main }) : problem;
}

function readProblem(dir: string, languages: Languages, translation?: Translated, implied?: Implied): Problem {
  const { file, settings } = readSettings(dir, translation, implied);
  const rules = file ? readRules(file, dir, settings) : DEFAULT_RULES;
  const isKindUnknown = KINDS.flatMap(({ settings: keys = [] }) => keys).some(
    (setting) =>
      file &&
      kindOf(rules) === KINDS[0] &&
      !Object(settings)[setting] &&
      (!file.readable || file.keysAt([]).includes(setting)),
  );
  const buildRules = readBuildRules(file, dir, settings, languages);
  const { reference, solutions, mistakes } = readSolutions(file, dir, settings, languages);

  const known = buildRules.languages
    ? Object.keys(buildRules.languages).map((id) => languages.get(id))
    : [languages.ofFile(reference ?? '') ?? []].flat();
  const sourceRules = file && readSourceRules(file, settings, known);

  const interactions =
    file && settings.interactions?.map((name, at) => readPath(file, ['interactions', at], dir, name));
  if (interactions && kindOf(rules).hasAnswers && !isKindUnknown)
    file.complain(['interactions'], 'only an interactive problem has these');

  const module = moduleOf(dir, reference, settings);
  if (reference && settings.module) file?.complain(['module'], 'the reference tells this already');
  const casesFile = openYaml(dir, 'cases', translation) ?? (reference ? impliedCases(dir, languages) : undefined);
  if (!casesFile) throw new InputError([...(file?.mistakes ?? []), `${shownPath(dir)}: ${NO_CASES}`]);
  const generator = findModule(dir, 'generate');
  const cases = readCases(casesFile, {
    dir,
    rules: isKindUnknown ? undefined : { ...rules, ...buildRules, module: module?.name, known: languages.all },
    hasGenerator: generator !== undefined,
    hasReference: reference !== undefined,
    mayIgnoreAnswers: isTool(rules.checker) && reference === undefined,
    hasPatterns(group) {
      const checker = settings.groups?.[group]?.checker ?? settings.checker;
      return (typeof checker === 'string' ? checker : checker?.type) === 'regex';
    },
  });
  if (file && cases.size > 0) checkGroups(file, settings.groups ?? {}, [...cases.keys()]);
  const groups = makeGroups(cases, settings.groups ?? {}, rules.limits, settings.sanitize).map((group) => ({
    ...group,
    ...(file && readGroupRules(file, dir, settings, rules, group.name)),
  }));

  checkWeights(casesFile, groups);
  const steps = file && cases.size > 0 ? readSteps(file, dir, settings, groups) : {};
  if (file && casesFile.mistakes.length === 0) checkExpectations(file, settings.solutions ?? {}, groups);

  mistakes.push(...(file?.mistakes ?? []), ...casesFile.mistakes);
  if (mistakes.length > 0) throw new InputError(mistakes);
  const isLibrary = groups.some((group) => group.cases.some((spec) => kindOf(rules, spec).isLibrary));
  const isNamed = isLibrary || (module && isImportedByMain(dir, buildRules, module.name, languages));
  return {
    ...nameOf(dir, settings),
    ...rules,
    ...buildRules,
    sourceRules,
    ...(settings.ownFunctions && { ownFunctions: settings.ownFunctions }),
    ...(isNamed && { module: module?.name, layout: module?.files }),
    wanted: {
      ...wantedBy({ ...rules, ...buildRules }, dir),
      ...(isLibrary && wantedOfLibrary(module?.files ?? [], languages)),
    },
    groups,
    ...steps,
    sharesPoints:
      (groups.some((group) => group.cases.some(({ suite }) => suite)) &&
        !Object.values(settings.groups ?? {}).some(({ points }) => points)) ||
      undefined,
    interactions,
    generator,
    validator: findModule(dir, 'validate'),
    reference,
    solutions,
    notes: [
      ...(translation?.notes ?? notesOnGroups([...cases.keys()], settings.groups ?? {})),
      ...notesOnPoints(groups),
    ],
  };
}
