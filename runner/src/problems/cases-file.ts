import { parseArgsStringToArgv } from 'string-argv';
import type { CaseRules, Kind } from '../kinds/kind.ts';
import { KINDS, kindOf } from '../kinds/kinds.ts';
import { type CaseSpec, MAX_SEED, type Parameter, type Recipe } from '../model/problem.ts';
import { hashOf } from '../storage/hash.ts';
import { type CaseEntry, caseSchema } from './cases-schema.ts';
import { readComparison } from './comparison.ts';
import { isLeftBlank, readPath } from './given.ts';
import { parseRange, readParameter } from './parameters.ts';
import { checkPatterns } from './patterns.ts';
import { readProgramPath } from './tools.ts';
import { checkTyped } from './typed-text.ts';
import type { Path, YamlFile } from './yaml-file.ts';
import { yamlReader } from './yaml-reader.ts';

const COMMON_KEYS = ['name', 'hint', 'weight', 'fullScore', 'repeat', 'seed', 'commandWrites', 'validators'];
const SOURCES = ['input', 'generate', 'command'];
const MAX_CASES = 200_000;
const TOO_MANY = `a problem may have at most ${MAX_CASES.toLocaleString('en')} cases; put several tests in one input, or split the problem`;

export interface CaseContext {
  dir: string;
  /** Absent where problem.yaml's mistakes hide the kind, so that cases go unchecked rather than wrongly blamed. */
  rules?: CaseRules;
  hasGenerator: boolean;
  hasReference: boolean;
  /** Whether a checker of the problem's own may have no use for answers. */
  mayIgnoreAnswers: boolean;
  /** Whether a group's answers are patterns, in its cases that have no checker of their own. */
  hasPatterns(group: string): boolean;
}

function withSortedKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withSortedKeys);
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, item]) => [key, withSortedKeys(item)]));
}

/** This mapping is part of the file format: changing it would change every generated case. */
function seedFrom(...identity: unknown[]): number {
  return Number.parseInt(hashOf(...identity).slice(0, 8), 16) & MAX_SEED;
}

function readRecipe(file: YamlFile, path: Path, entry: CaseEntry, context: CaseContext): Recipe {
  if (entry.command === undefined) {
    if (!context.hasGenerator) file.complain([...path, 'generate'], 'the problem’s folder has no generate.ts');
    return {
      generate: entry.generate ? (readParameter(file, [...path, 'generate']) as Record<string, Parameter>) : {},
    };
  }
  const place = [...path, 'command'];
  const { command, commandWrites: writes } = entry;
  const isListed = Array.isArray(command);
  const [program = '', ...words] = isListed ? command : parseArgsStringToArgv(command);
  return {
    command: [
      readPath(file, place, context.dir, program),
      ...words.map((word) => (isListed ? word : parseRange(word, (cause) => file.complain(place, cause)))),
    ],
    ...(writes !== undefined && { writes }),
  };
}

function checkKeys(file: YamlFile, path: Path, entry: CaseEntry, kind: Kind): boolean {
  const keys = Object.keys(entry).filter((key) => entry[key as keyof CaseEntry] !== undefined);
  for (const key of keys)
    if (!COMMON_KEYS.includes(key) && !kind.caseKeys.includes(key))
      file.complain([...path, key], `a case of ${kind.name} cannot have this`);
  const sources = SOURCES.filter((key) => keys.includes(key));
  const needsNoInput = keys.some((key) => key === kind.caseKey || kind.inputKeys?.includes(key));
  const isGiven = sources.length === 1 || (sources.length === 0 && needsNoInput);
  if (!isGiven) {
    const others = sources.length === 0 && kind.inputKeys ? `, or else ${kind.inputKeys.join(' or ')}` : '';
    file.complain(
      path,
      `a case needs exactly one of input, generate and command${others}; this has ${sources.join(' and ') || 'none'}`,
    );
  }
  return isGiven;
}

function checkAnswers(file: YamlFile, path: Path, spec: Partial<CaseSpec>, context: CaseContext): void {
  const { hasReference, mayIgnoreAnswers } = context;
  if (!hasReference && spec.asked)
    file.complain(path, 'there is no solutions/reference.<ext> to take this case’s answer from');
  else if (!hasReference && !spec.answer && !spec.expected)
    file.complain(path, 'this case has no output, and there is no solutions/reference.<ext> to supply it');
  const written = Object.keys(spec.expected?.writes ?? {}).length > 0 ? file.keysAt([...path, 'writes']) : [];
  const places = [
    ...(spec.answer && !mayIgnoreAnswers ? [['output']] : []),
    ...written.map((name) => ['writes', name]),
  ];
  for (const place of places) {
    if (!isLeftBlank(file, [...path, ...place])) continue;
    const other = hasReference
      ? spec.expected
        ? 'write { from: reference }'
        : 'remove the key to have the reference supply it'
      : 'type the answer';
    file.complain([...path, ...place], `this is blank: ${other}, or write ${place.at(-1)}: "" if the answer is empty`);
  }
}

function readEntry(file: YamlFile, group: string, index: number, entry: CaseEntry, context: CaseContext): CaseSpec[] {
  const path = [group, index];
  const { dir, rules } = context;
  const ownKind = KINDS.find(({ caseKey }) => caseKey && entry[caseKey as keyof CaseEntry] !== undefined);
  const kind = ownKind ?? kindOf(rules ?? {});
  if (!checkKeys(file, path, entry, kind)) return [];
  if (entry.name !== undefined && !/^[^\p{Cc}]+$/u.test(entry.name))
    file.complain([...path, 'name'], 'a name must be one line of text');
  for (const key of ['name', 'hint', 'command'] as const)
    if (entry[key] !== undefined) checkTyped(file, [...path, key], 'prose');
  const { input = { text: '' }, ...spec } = rules ? kind.readCase(yamlReader(file, dir, path, entry), rules) : {};
  // A case that asks for nothing is only tried on the reference, where there is one.
  if (!context.hasReference && Object.keys(spec.asked ?? {}).length === 0) delete spec.asked;
  const checker = entry.checker && readComparison(file, [...path, 'checker'], entry.checker, rules, kind);
  if (entry.commandWrites !== undefined && entry.command === undefined)
    file.complain([...path, 'commandWrites'], 'only a case with a command can have this');
  if (entry.fullScore !== undefined && checker)
    file.complain([...path, 'fullScore'], 'this is for a checker program, and not for a comparison');
  if (rules && (kind.hasAnswers || spec.asked)) checkAnswers(file, path, spec, context);
  if (rules && kind.hasAnswers && !kind.isJson && (checker ? checker.type === 'regex' : context.hasPatterns(group)))
    checkPatterns(file, path, spec, dir);

  const name = entry.name?.normalize() ?? String(index + 1);
  const common = {
    line: file.lineAt(path),
    hint: entry.hint,
    ...(ownKind && { kind: ownKind.id }),
    ...spec,
    ...(entry.weight !== undefined && { weight: entry.weight }),
    ...(checker && { checker }),
    ...(entry.validators && {
      validators: entry.validators.map((validator, at) => ({
        ...validator,
        program: readProgramPath(file, [...path, 'validators', at], dir, validator.program),
      })),
    }),
    ...(entry.fullScore !== undefined && { fullScore: entry.fullScore }),
  };
  if (entry.generate === undefined && entry.command === undefined) {
    for (const key of ['repeat', 'seed'] as const) {
      if (entry[key] !== undefined) file.complain([...path, key], 'only a generated case can have this');
    }
    return [{ name, input, ...common }];
  }
  const recipe = readRecipe(file, path, entry, context);
  const excess = file.countCopies(((entry.repeat ?? 1) - 1) * JSON.stringify([name, recipe, common]).length);
  if (excess) return file.complain([...path, 'repeat'], excess) ?? [];
  return Array.from({ length: entry.repeat ?? 1 }, (_, copy): CaseSpec => {
    const copyName = entry.repeat === undefined ? name : `${name}-${copy + 1}`;
    const identity = entry.name === undefined ? [group, withSortedKeys(recipe), copy] : [`${group}/${copyName}`];
    return {
      name: copyName,
      input: { ...recipe, seed: entry.seed === undefined ? seedFrom(...identity) : entry.seed + copy },
      ...common,
    };
  });
}

function readGroup(file: YamlFile, group: string, entries: unknown, context: CaseContext, room: number): CaseSpec[] {
  if (!/^[^/\p{Cc}]+$/u.test(group)) file.complain([group], 'a group’s name must be one line of text without "/"');
  if (!Array.isArray(entries) || entries.length === 0) {
    file.complain([group], 'expected a list of one or more cases, each starting with "- "');
    return [];
  }
  if (entries.length > room) return file.complain([group, room], TOO_MANY) ?? [];
  const cases = new Map<string, CaseSpec>();
  for (const [index, value] of entries.entries()) {
    if (file.isFull) break;
    const entry = file.check(caseSchema, value, [group, index]);
    for (const spec of entry ? readEntry(file, group, index, entry, context) : []) {
      const twin = cases.get(spec.name);
      if (twin) file.complain([group, index], `the case on line ${twin.line} is also called "${spec.name}"`);
      else cases.set(spec.name, spec);
    }
    if (cases.size <= room) continue;
    file.complain([group, index], TOO_MANY);
    return [];
  }
  return [...cases.values()];
}

/** The groups in judging order. Mistakes are noted in the file. */
export function readCases(file: YamlFile, context: CaseContext): Map<string, CaseSpec[]> {
  const groups = new Map<string, CaseSpec[]>();
  const names = file.readable ? file.keysAt([]) : [];
  if (file.readable && names.length === 0)
    file.complain([], 'expected group names, each with a list of cases, starting with "samples:"');
  let room = MAX_CASES;
  for (const name of names) {
    const cases = readGroup(file, name, (file.value as Record<string, unknown>)[name], context, room);
    groups.set(name, cases);
    room -= cases.length;
  }
  return groups;
}
