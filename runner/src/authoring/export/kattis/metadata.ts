/** problem.yaml, and the time limit, for which the legacy dialect has no key. */
import { join } from 'node:path';
import { MB } from '../../../model/limits.ts';
import type { TimeRule } from '../../../model/time-limit.ts';
import { YamlFile } from '../../../problems/yaml-file.ts';
import { isFile } from '../../../storage/files.ts';
import { hashOf } from '../../../storage/hash.ts';
import { yamlOf } from '../handout.ts';
import type { PackageDraft } from './draft.ts';
import type { OutputValidator } from './output-validator.ts';

const CREDITS = ['uuid', 'author', 'source', 'source_url', 'license', 'rights_owner', 'keywords'];

function wordsOf(value: unknown, separator: string): string {
  const parts = [value].flat().map((part) => (typeof part === 'object' ? Object(part).name : part));
  return parts.filter((part) => part !== undefined).join(separator);
}

/** A problem that came as a package keeps its identity, its credits and its licence. */
function creditsOf(dir: string): Record<string, string> {
  const path = ['problem.original.yaml', 'problem.yaml'].map((name) => join(dir, name)).find(isFile);
  const original = Object(path && new YamlFile(path).value);
  const given = { author: original.credits?.authors ?? original.credits, ...original };
  const entries = CREDITS.map((key) => [key, wordsOf(given[key], key === 'keywords' ? ' ' : ', ')]);
  return Object.fromEntries(entries.filter(([, text]) => text));
}

/** Made from a hash, so that exporting a problem again gives the same UUID. */
function uuidOf({ problem, prepared }: PackageDraft): string {
  const hash = hashOf(problem.id, problem.title, prepared.groups[0].cases[0].given.input.hash).padEnd(32, '0');
  return hash.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

function limitsOf({ problem, prepared, notes }: PackageDraft): object {
  const { memoryKb, outputBytes } = prepared.groups[0].limits;
  const inMb = (key: string, bytes: number): number => {
    if (bytes % MB !== 0) notes.push(`limits.${key} is rounded up to ${Math.ceil(bytes / MB)} MB`);
    return Math.ceil(bytes / MB);
  };
  if (problem.allowances)
    notes.push('a package has one set of limits for every language, so slower ones lose their allowances');
  return {
    memory: inMb('memory', memoryKb * 1024),
    output: inMb('output', outputBytes),
    validation_time: Math.ceil(prepared.toolLimits.timeMs / 1000),
  };
}

/** `rule` is given where the time limit is automatic. */
export function addLegacyMetadata(
  draft: PackageDraft,
  output: OutputValidator,
  isScoring: boolean,
  rule?: TimeRule,
): void {
  const { problem, prepared, files, notes } = draft;
  const seconds = prepared.groups[0].limits.timeMs / 1000;
  notes.push(
    `the time limit of ${seconds} s is in .timelimit, but Kattis and verifyproblem set their own from the accepted solutions’ times`,
  );
  const kinds = [prepared.interactor && 'interactive', output.givesScores && 'score'].filter(Boolean);
  const settings = {
    name: problem.title,
    uuid: uuidOf(draft),
    ...creditsOf(problem.dir),
    type: isScoring ? 'scoring' : 'pass-fail',
    validation: output.files ? ['custom', ...kinds].join(' ') : 'default',
    limits: { time_multiplier: rule?.factor, time_safety_margin: rule?.slowFactor, ...limitsOf(draft) },
    grading: isScoring ? { show_test_data_groups: true } : undefined,
  };
  files.set('problem.yaml', yamlOf(settings)).set('.timelimit', Buffer.from(`${seconds}\n`));
}

/** `languages` are those of the statements. */
export function addModernMetadata(draft: PackageDraft, languages: string[]): void {
  const { problem, prepared, files } = draft;
  const { author, keywords, source_url, ...credits } = creditsOf(problem.dir);
  const settings = {
    problem_format_version: '2023-07-draft',
    name: Object.fromEntries(languages.map((language) => [language, problem.title])),
    uuid: uuidOf(draft),
    ...credits,
    credits: author && { authors: author.split(', ') },
    type: ['pass-fail', 'multi-pass', ...(prepared.interactor ? ['interactive'] : [])],
    limits: {
      time_limit: prepared.groups[0].limits.timeMs / 1000,
      ...limitsOf(draft),
      validation_passes: problem.passes,
    },
    allow_file_writing: problem.scratch || undefined,
  };
  files.set('problem.yaml', yamlOf(settings));
}
