import { join } from 'node:path';
import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import { solutionWithConstants } from '../model/constants.ts';
import { InputError, JudgeError } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import type { SourceFile, Sources, Submission } from '../model/submission.ts';
import { naturalOrder } from '../model/units.ts';
import { jurySource } from '../sources/jury-source.ts';
import { programAmong, programAt } from '../sources/lone-program.ts';
import { pathOf } from '../sources/walk.ts';
import { shownPath } from '../storage/files.ts';
import { decodeText } from '../storage/text.ts';
import { submissionOf } from './collection.ts';
import { type Named, ProblemIndex } from './names.ts';

function namedFor(problem: Named): (name: string) => boolean {
  return (name) => new ProblemIndex([problem]).isNamedFor(name, [problem.id]);
}

/** The one solution that a file or a folder holds, with no author. */
export function solutionAt(path: string, problem: Named, languages: Languages, followsLinks = false): Submission {
  try {
    const bundle = programAt(path, languages, { wanted: problem.wanted, isNamed: namedFor(problem), followsLinks });
    return submissionOf(bundle, problem.id, null, shownPath(path));
  } catch (error) {
    throw error instanceof JudgeError ? new InputError(`${shownPath(path)}: ${error.message}`) : error;
  }
}

/** The solution among files that were given as text, chosen as in a folder that holds them. */
export function solutionAmong(files: SourceFile[], problem: Named, languages: Languages): Submission | undefined {
  const found = files
    .toSorted((a, b) => naturalOrder(a.name, b.name))
    .map(({ name, text }) => ({ path: name, shown: name, parts: name.split('/'), modifiedMs: 0, text }));
  try {
    const bundle = programAmong(found, '.', languages, { wanted: problem.wanted, isNamed: namedFor(problem) });
    return (
      bundle && {
        ...submissionOf(bundle, problem.id, null, pathOf(bundle.main)),
        entry: pathOf(bundle.main),
        files: [],
      }
    );
  } catch (error) {
    throw error instanceof JudgeError ? new InputError(`${error.message}; remove the one that is not`) : error;
  }
}

/** A solution that was given as text, with no file behind it. */
export function typedSolution(text: string, { id, extensions }: Language, problem: string): Submission {
  const name = `solution${extensions[0]}`;
  const read = (): Sources => ({ language: id, files: [{ name, text: decodeText(Buffer.from(text)) }], main: name });
  return {
    author: null,
    authorName: null,
    reference: false,
    problem,
    path: name,
    entry: name,
    language: id,
    files: [],
    read,
  };
}

/** One of the files in a problem's solutions/ folder. */
export function problemSolution(problem: Problem, name: string, languages: Languages): Submission {
  const source = jurySource(problem, name, languages);
  const found = solutionAt(source.path, problem, source.languages, true);
  const solution = {
    ...found,
    read: () => solutionWithConstants(problem, found.read()),
    path: shownPath(join(problem.dir, name)),
    reference: name === problem.reference,
    isJury: true,
  };
  if (!problem.zip) return solution;
  try {
    // A zipped problem is unpacked in the cache, which may be deleted later, so its solution is read now.
    const sources = solution.read();
    return { ...solution, read: () => sources };
  } catch {
    // Judging will read it again, and report why it cannot be read.
    return solution;
  }
}

export function referencesOf(problems: Problem[], languages: Languages): Submission[] {
  return problems.flatMap((problem) =>
    problem.reference ? [problemSolution(problem, problem.reference, languages)] : [],
  );
}
