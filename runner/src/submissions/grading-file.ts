/** A workspace's grading.yaml, or an assignment's file: the teacher's matches and rules. */
import { join } from 'node:path';
import type * as z from 'zod';
import type { MarkRules } from '../marks/rules.ts';
import { InputError } from '../model/errors.ts';
import type { ProblemName } from '../model/problem.ts';
import { didYouMean } from '../model/suggest.ts';
import { findYaml, visibleNames } from '../problems/folder.ts';
import { type Path, YamlFile } from '../problems/yaml-file.ts';
import { shownPath } from '../storage/files.ts';
import type { Matching } from './collection.ts';
import { gradingSchema } from './grading-schema.ts';
import {
  type FindAuthor,
  findOne,
  listedProblems,
  markRulesOf,
  type People,
  type RuleContext,
  teamsOf,
} from './mark-rules.ts';
import { IGNORE, type Match } from './teacher-matches.ts';

export const ASSIGNMENTS = 'assignments';

export function assignmentNames(home: string): string[] {
  return [...new Set(visibleNames(join(home, ASSIGNMENTS)).flatMap((name) => /^(.*)\.ya?ml$/.exec(name)?.[1] ?? []))];
}

export function sheetPathOf(rulesPath: string): string {
  return rulesPath.replace(/\.ya?ml$/, '.marks.csv');
}

/** The assignment's file, by its name or its path; without an assignment, grading.yaml if there is one. */
export function openGradingFile(home: string, typed?: string): GradingFile | undefined {
  if (typed === undefined) {
    const path = findYaml(home, 'grading');
    return path === undefined ? undefined : new GradingFile(path);
  }
  const [dir, names] = [join(home, ASSIGNMENTS), assignmentNames(home)];
  const wanted = typed.normalize().replace(/^(.*\/)?assignments\/|\.ya?ml$/g, '');
  const name = names.find((other) => other.normalize() === wanted);
  if (name !== undefined) return new GradingFile(findYaml(dir, name) as string, wanted);
  const advice = didYouMean(wanted, names) || '; write it, with the problems that count, as in "problems: [sum]"';
  throw new InputError(`--assignment ${typed}: there is no ${shownPath(join(dir, `${wanted}.yaml`))}${advice}`);
}

export class GradingFile {
  /** The assignment's name, unless this is grading.yaml. */
  readonly assignment?: string;
  readonly settings: Partial<z.output<typeof gradingSchema>>;
  private readonly file: YamlFile;
  private readonly complain = (path: Path, cause: string): undefined => this.file.complain(path, cause);

  constructor(path: string, assignment?: string) {
    this.assignment = assignment;
    this.file = new YamlFile(path);
    this.settings = this.file.readable ? this.file.checkKeys(gradingSchema) : {};
    this.check();
  }

  get shown(): string {
    return this.file.shown;
  }

  /**
   * Whether it is a grading.yaml whose deadline is for Blackboard alone: one with no zone, and with no rule that needs a
   * time. Such a file may serve other assignments too, whose work its deadline must not make late.
   */
  get isDueForBlackboard(): boolean {
    const { timezone, extensions, late: { due, penalty, authors, ...timed } = {} } = this.settings;
    return (
      this.assignment === undefined &&
      !!due &&
      !due.offset &&
      !timezone &&
      !extensions &&
      Object.keys(timed).length === 0
    );
  }

  /** Whether it is a grading.yaml with no rules but flat penalties and scores that are set with a comment. */
  get isSimple(): boolean {
    const { problems, manual, timezone, extensions, teams, late, overrides = {} } = this.settings;
    const changes = Object.values(overrides).flatMap((own) => Object.values(own));
    return (
      !(this.assignment ?? problems ?? manual ?? timezone ?? extensions ?? teams) &&
      (!late?.due || this.isDueForBlackboard) &&
      changes.every(({ score, comment }) => score !== undefined && comment !== undefined)
    );
  }

  private check(): void {
    if (this.file.mistakes.length > 0) throw new InputError(this.file.mistakes);
  }

  /** The problems that it says count, if it does. `find` throws where there is no such problem. */
  async problems(find: (name: string) => Promise<ProblemName>): Promise<string[] | undefined> {
    const listed = listedProblems(this.settings);
    if (this.settings.problems && listed.length === 0) this.complain(['problems'], 'it lists no problem');
    const ids: string[] = [];
    for (const { name, path } of listed) {
      try {
        ids.push((await find(name)).id);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.complain(path, error.message);
      }
    }
    this.check();
    return this.settings.problems && ids;
  }

  private problem(name: string, path: Path, { index, inPlay }: Matching): string | undefined {
    if (name.includes('|')) return this.complain(path, `keep only one of ${name}`);
    const id = inPlay.includes(name) ? name : index.exactly(name);
    return id ?? this.complain(path, `there is no problem "${name}"${didYouMean(name, inPlay)}`);
  }

  private extensionOf(language: string, path: Path, { languages: { all } }: Matching): string | undefined {
    const known = all.find(({ id }) => id === language.toLowerCase());
    return known?.extensions[0] ?? this.complain(path, `expected one of ${all.map(({ id }) => id).join(', ')}`);
  }

  private author(name: string, path: Path, find?: FindAuthor): string | undefined {
    if (name.includes('|')) return this.complain(path, `keep only one of ${name}`);
    return !find || this.settings.teams?.[name]
      ? name.normalize()
      : findOne(name, path, { find, complain: this.complain });
  }

  /** Without a roster to look in, a match may name a new author. */
  matches(matching: Matching, find?: FindAuthor): [string, Match][] {
    const matches = Object.entries(this.settings.matches ?? {}).map(
      ([key, { author, problem, language }]): [string, Match] => {
        const path = ['matches', key];
        if (!author && !problem && !language) this.complain(path, `expected a problem’s id, "${IGNORE}" or an author`);
        return [
          key,
          {
            author: author && this.author(author, path, find),
            problem: problem && (problem === IGNORE ? IGNORE : this.problem(problem, path, matching)),
            extension: language && this.extensionOf(language, [...path, 'language'], matching),
          },
        ];
      },
    );
    this.check();
    return matches;
  }

  /** The members of its teams and of the roster's groups. */
  teams(people: People): Map<string, string[]> {
    const teams = teamsOf(this.settings, { ...people, complain: this.complain });
    this.check();
    return teams;
  }

  /** The rules of lateness alone, which need no problem to be loaded. */
  lateRules(people: People): MarkRules {
    const { timezone, late, extensions, teams } = this.settings;
    const context = { ...people, problems: [], problemCalled: () => undefined, complain: this.complain };
    const rules = markRulesOf({ timezone, late, extensions, teams }, context);
    this.check();
    return rules;
  }

  markRules(context: Omit<RuleContext, 'complain' | 'isShared'>): MarkRules {
    const isShared = this.assignment === undefined || !this.settings.problems;
    const rules = markRulesOf(this.settings, { ...context, isShared, complain: this.complain });
    this.check();
    return rules;
  }
}
