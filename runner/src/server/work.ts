/** What a student sent, as the files that pages show and as the `Submission` that is judged. */
import { extname } from 'node:path';
import type { Languages } from '../languages/languages.ts';
import { InputError } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import type { SourceFile, Submission } from '../model/submission.ts';
import { solutionAmong, typedSolution } from '../submissions/single-solution.ts';
import type { SubmittedText } from './store/submissions.ts';

/** The file that starts the program comes first. */
export function filesOf(
  { source, name, others = [] }: SubmittedText,
  language: string,
  languages: Languages,
): SourceFile[] {
  // A language may have left umpire.yaml since.
  const extension = languages.all.find(({ id }) => id === language)?.extensions[0] ?? '';
  return [{ name: name ?? `solution${extension}`, text: source }, ...others];
}

function solutionIn(files: SourceFile[], id: string, problem: Problem, languages: Languages): Submission {
  const { name, extensions } = languages.get(id);
  const wanted = { ...problem.wanted, languages: [id] };
  const solution = solutionAmong(files, { ...problem, wanted }, languages.preferring(id));
  if (solution && extensions.includes(extname(solution.entry).toLowerCase())) return solution;
  throw new InputError(
    `none of these files is a solution in ${name}: one must have a name that ends in ${extensions[0]}, and be neither a test nor a provided file`,
  );
}

/** Throws an `InputError` if the files hold no one solution. */
export function contentOfFiles(
  files: SourceFile[],
  language: string,
  problem: Problem,
  languages: Languages,
): SubmittedText {
  const { entry } = solutionIn(files, language, problem, languages);
  const { text } = files.find(({ name }) => name === entry) as SourceFile;
  return { source: text, name: entry, others: files.filter(({ name }) => name !== entry) };
}

export function solutionOf(
  content: SubmittedText,
  language: string,
  problem: Problem,
  languages: Languages,
): Submission {
  return content.name === undefined
    ? typedSolution(content.source, languages.get(language), problem.id)
    : solutionIn(filesOf(content, language, languages), language, problem, languages);
}
