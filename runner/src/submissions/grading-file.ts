/** A workspace's grading.yaml: the teacher's matches, late penalties and overrides. */
import * as z from 'zod';
import { InputError } from '../model/errors.ts';
import type { Author } from '../model/report.ts';
import { didYouMean } from '../model/suggest.ts';
import { byName, expecting, mapping, numberWithin, text } from '../problems/fields.ts';
import { type Path, YamlFile } from '../problems/yaml-file.ts';
import type { MarkRules } from './adjust.ts';
import type { Matching } from './collection.ts';
import { IGNORE, type Match } from './teacher-matches.ts';

/** A schema for text that `read` turns into a number. `read` returns NaN to refuse the text. */
function parsedNumber(what: string, read: (typed: string) => number): z.ZodType<number> {
  return text.transform((input, context) => {
    const value = read(input.trim());
    if (Number.isNaN(value)) context.addIssue({ code: 'custom', message: expecting(what).error({ input }) });
    return value;
  });
}

const percentage = parsedNumber('a share from 0% to 100%, such as 10%', (typed) => {
  const value = Number(/^(\d+(?:\.\d+)?)\s*%$/.exec(typed)?.[1] ?? (typed === '0' ? 0 : undefined));
  return value <= 100 ? value : Number.NaN;
});

/** A time that is given to the day or the minute lasts to the end of it. */
const deadline = parsedNumber('a time on the course’s clock, such as 2026-03-01 23:59', (typed) => {
  const [, day, hour = '23', minute = '59', second = '59'] =
    /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d?):(\d\d)(?::(\d\d))?)?$/.exec(typed) ?? [];
  const time = new Date(`${day}T${hour.padStart(2, '0')}:${minute}:${second}Z`);
  return time.toJSON()?.startsWith(day) ? time.getTime() : Number.NaN;
});

/** A score with a sign is refused, because "+5" looks like a change to the mark and an override replaces it. */
const wholeScore = z.preprocess(
  (value, context) => {
    const typed = String(value).normalize('NFKC').trim();
    if (/^[-+−–]\s*[\d.]/.test(typed))
      context.addIssue({
        code: 'custom',
        message: `an override replaces the mark, so "${typed}" cannot add to it or take from it: write the score that should count, without a sign`,
      });
    return value;
  },
  numberWithin(0, 1e9),
);

/** An optional section. It may also be empty, as it is when all its lines are commented out. */
function section<Schema extends z.ZodType>(schema: Schema): z.ZodPreprocess<z.ZodOptional<Schema>> {
  return z.preprocess((value) => (value === '' || value === null ? undefined : value), schema.optional());
}

export const gradingSchema = mapping({
  matches: section(
    byName(
      z.union(
        [
          mapping({ author: text.optional(), problem: text.optional(), language: text.optional() }),
          text.transform((problem): { author?: string; problem?: string; language?: string } => ({ problem })),
        ],
        expecting('a problem’s id, "ignore", or a mapping with author, problem or language'),
      ),
      'a mapping from paths to what they are',
    ),
  ).describe('By a path in the download, or a glob: its problem, "ignore", or its author, problem and language.'),
  late: section(
    mapping({
      penalty: percentage.optional().describe('The share of its mark that late work loses, such as 10%.'),
      due: deadline.optional().describe('For Blackboard: attempts after this time are late.'),
      authors: section(byName(percentage, 'a mapping from authors to penalties')).describe(
        'Penalties for these authors, whatever the platform says; 0% waives one.',
      ),
    }),
  ),
  overrides: section(
    byName(
      byName(mapping({ score: wholeScore, comment: text }), 'a mapping from problems to a score and a comment'),
      'a mapping from authors to their overrides',
    ),
  ).describe('By author and problem: the score that counts, and why.'),
});

/** The authors whom an id or a name may mean. */
export type FindAuthor = (text: string) => Author[];

export class GradingFile {
  private readonly file: YamlFile;
  private readonly settings: Partial<z.output<typeof gradingSchema>>;
  private readonly matching: Matching;

  constructor(path: string, matching: Matching) {
    this.file = new YamlFile(path);
    this.settings = this.file.readable ? this.file.checkKeys(gradingSchema) : {};
    this.matching = matching;
    this.check();
  }

  get shown(): string {
    return this.file.shown;
  }

  get due(): number | undefined {
    return this.settings.late?.due;
  }

  private check(): void {
    if (this.file.mistakes.length > 0) throw new InputError(this.file.mistakes);
  }

  private problem(name: string, path: Path): string | undefined {
    const { index, inPlay } = this.matching;
    if (name.includes('|')) return this.file.complain(path, `keep only one of ${name}`);
    const id = inPlay.includes(name) ? name : index.exactly(name);
    return id ?? this.file.complain(path, `there is no problem "${name}"${didYouMean(name, inPlay)}`);
  }

  private extensionOf(language: string, path: Path): string | undefined {
    const { all } = this.matching.languages;
    const known = all.find(({ id }) => id === language.toLowerCase());
    return known?.extensions[0] ?? this.file.complain(path, `expected one of ${all.map(({ id }) => id).join(', ')}`);
  }

  private author(name: string, path: Path, find?: FindAuthor): string | undefined {
    if (name.includes('|')) return this.file.complain(path, `keep only one of ${name}`);
    if (!find) return name.normalize();
    const ids = find(name.normalize()).map(({ id }) => id);
    if (ids.length === 1) return ids[0];
    const cause = ids.length > 1 ? `"${name}" may be ${ids.join(' or ')}; give the id` : `the class has no "${name}"`;
    return this.file.complain(path, cause);
  }

  /** Without a roster to look in, a match may name a new author. */
  matches(find?: FindAuthor): [string, Match][] {
    const matches = Object.entries(this.settings.matches ?? {}).map(
      ([key, { author, problem, language }]): [string, Match] => {
        const path = ['matches', key];
        if (!author && !problem && !language)
          this.file.complain(path, `expected a problem’s id, "${IGNORE}" or an author`);
        return [
          key,
          {
            author: author && this.author(author, path, find),
            problem: problem && (problem === IGNORE ? IGNORE : this.problem(problem, path)),
            extension: language && this.extensionOf(language, [...path, 'language']),
          },
        ];
      },
    );
    this.check();
    return matches;
  }

  /**
   * `maxScores` has the problems that count. Overrides for other problems are skipped, since one file serves every
   * assignment.
   */
  markRules(find: FindAuthor, maxScores: Map<string, number>): MarkRules {
    const { late, overrides = {} } = this.settings;
    const rules: MarkRules = { penalty: late?.penalty, penalties: new Map(), overrides: [] };
    for (const [name, penalty] of Object.entries(late?.authors ?? {})) {
      const path = ['late', 'authors', name];
      const author = this.author(name, path, find);
      if (author && rules.penalties.has(author)) this.file.complain(path, `${author} has a penalty already`);
      if (author) rules.penalties.set(author, penalty);
    }
    const seen = new Set<string>();
    for (const [name, own] of Object.entries(overrides)) {
      for (const [title, { score, comment }] of Object.entries(own)) {
        const path = ['overrides', name, title];
        const problem = this.problem(title, path);
        const most = problem === undefined ? undefined : maxScores.get(problem);
        if (problem === undefined || most === undefined) continue;
        const author = this.author(name, ['overrides', name], find);
        if (score > most) this.file.complain([...path, 'score'], `${problem} is worth only ${most}`);
        if (!author) continue;
        if (seen.has(`${problem}/${author}`)) this.file.complain(path, `${author} has an override for it already`);
        seen.add(`${problem}/${author}`);
        rules.overrides.push({ author, problem, kind: 'override', mark: score, comment });
      }
    }
    this.check();
    return rules;
  }
}
