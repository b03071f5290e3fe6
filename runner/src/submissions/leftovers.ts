/** Accounts for the files that are in no solution. One that may have been meant as a solution keeps the mark open. */
import { extname } from 'node:path';
import type { Unmatched } from '../model/report.ts';
import { Evidence } from '../sources/evidence.ts';
import { isByproduct } from '../sources/litter.ts';
import { type Found, leftOut, nameOf } from '../sources/walk.ts';
import { stemOf } from '../storage/files.ts';
import { type Collection, inDoubt, type Matching, problemOf } from './collection.ts';
import { withoutTextSuffix } from './text-suffix.ts';

const OTHER_LANGUAGE = /\.(rb|php|pl|hs|scala|lua|pas|ml|fs|dart|jl|r|m|vb|ipynb|jsx|tsx)$/i;
const ARCHIVE = /\.(zip|rar|7z|tar|t?gz|xz|bz2|egg|alz|jar)$/i;
const DOCUMENT = /\.(pdf|docx?|odt|rtf|pages|hwpx?|png|jpe?g|heic)$/i;
const NOTE = /^(readme|licen[cs]e|notes?)\b/i;
const PART_OF_A_PROJECT =
  /^(readme|licen[cs]e|makefile|gradlew|mvnw)\b|\.(md|html?|xml|json|ya?ml|gradle|kts|sh|bat)$/i;
const CODE =
  /^[ \t]*(#include\b|import \w|from \S+ import\b|using System|(def|fn|func|fun|function) \w+\(|(public )?class \w+)|\b(print\w*|input|scanf|console\.log|cout) ?(\(|<<)/m;

/** Why a file cannot be judged, though it could hold a solution. */
function whyUnjudgeable(file: Found, evidence: Evidence): string | undefined {
  const name = nameOf(file);
  if (withoutTextSuffix(name, evidence.languages) !== name) return 'it may be a source that was saved as text';
  if (OTHER_LANGUAGE.test(name)) return `Umpire has no language for ${extname(name)} files`;
  if (ARCHIVE.test(name)) return `Umpire does not open ${extname(name)} files`;
  const isOdd = !evidence.languages.ofFile(name) && !PART_OF_A_PROJECT.test(name) && !DOCUMENT.test(name);
  return isOdd && CODE.test(evidence.text(file)) ? 'it looks like code, but its extension is no language’s' : undefined;
}

function whyIgnored(file: Found, evidence: Evidence): string | undefined {
  const name = nameOf(file);
  if (isByproduct(name)) return 'build output or an editor’s copy';
  if (!evidence.languages.ofFile(name)) return undefined;
  if (!evidence.isSource(file)) return 'a tool’s settings or output';
  return evidence.isTest(file) ? 'its author’s own test' : undefined;
}

/** `lacking` are the problems that the author should have a solution to, but for which none was found. */
export function listLeftovers(
  files: Found[],
  all: Found[],
  lacking: string[],
  author: string | undefined,
  matching: Matching,
  into: Collection,
): void {
  const { inPlay, index, languages } = matching;
  const evidence = new Evidence(files.length > 0 ? all : [], languages, (name) => index.ownWords(name));
  for (const file of files) {
    const name = nameOf(file);
    const ownName = index.ofPath([`${name.replace(/(\.[^. ]*)+$/, '')}.x`]);
    const problem = problemOf(file, matching) ?? (ownName.length === 1 ? ownName[0] : undefined);
    const isNamed = problem !== undefined && ownName.includes(problem);
    const doubt = (reason: string): Unmatched => {
      const choice = `{ problem: ${problem ?? (inPlay.length === 1 ? inPlay[0] : 'ID')}, language: ID }`;
      const isSource = languages.ofFile(withoutTextSuffix(name, languages)) !== undefined;
      const isText = !ARCHIVE.test(name) && !DOCUMENT.test(name) && !OTHER_LANGUAGE.test(name) && !isByproduct(name);
      const choices = isSource ? (problem ? [problem] : inPlay) : isText ? [choice] : [];
      return inDoubt(file, 'format', reason, choices, matching, author, problem);
    };
    const clutter = whyIgnored(file, evidence);
    const obstacle = clutter ? undefined : whyUnjudgeable(file, evidence);
    const isAllThereIs = files.length === all.length && (DOCUMENT.test(name) || !NOTE.test(name));
    const isMeant = problem
      ? lacking.includes(problem) && (isNamed || !PART_OF_A_PROJECT.test(name))
      : lacking.length > 0 && (obstacle !== undefined || isAllThereIs || (!clutter && languages.ofFile(name)));
    const solution = into.submissions.find((one) => one.problem === (problem ?? (inPlay.length === 1 && inPlay[0])));

    if (problem && !inPlay.includes(problem))
      into.ignored.push({ path: file.shown, reason: `${problem} does not count` });
    else if (isMeant || withoutTextSuffix(name, languages) !== name) {
      const what = clutter ?? (languages.ofFile(name) ? 'no program starts from it' : 'it is in no language');
      into.unmatched.push(
        doubt(obstacle ?? `${what}, and nothing else was handed in${problem ? ` for ${problem}` : ''}`),
      );
    } else if (clutter) into.ignored.push({ path: file.shown, reason: clutter });
    else {
      into.unmatched.push(leftOut(file, 'stray', obstacle ?? 'not part of any solution', author, problem));
      const isOutranked = solution && !isNamed && index.matches(stemOf(solution.entry)).length > 0;
      const isUnnamedEntry = solution && index.matches(stemOf(solution.entry)).length === 0;
      const isDocument = isNamed && isUnnamedEntry && DOCUMENT.test(name);
      const mayBeTheWork = isDocument || (obstacle !== undefined && !isOutranked && !/\.jar$/i.test(name));
      if (solution && mayBeTheWork && matching.latestOnly)
        solution.doubts = [
          ...(solution.doubts ?? []),
          { ...doubt(obstacle ?? 'it is named for the problem, but is in no language'), problem: solution.problem },
        ];
    }
  }
}
