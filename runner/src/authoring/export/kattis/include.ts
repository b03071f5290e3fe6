/** provided/ as include/, which has a folder for each language. */
import { providedFor } from '../../../programs/provided.ts';
import { isSourceOf } from '../../../sources/read.ts';
import { dataOf } from '../../../storage/content.ts';
import { isSafePath, type PackageDraft } from './draft.ts';
import { isMainName, LANGUAGE_CODES, LINKED } from './programs.ts';
import { hasLanguagesOfMain } from './refusals.ts';

export function addIncluded({ services, problem, prepared, files, notes, refusals }: PackageDraft): void {
  const { cache, languages } = services;
  const { main = {} } = prepared;
  const provided = { ...prepared.provided, ...prepared.included };
  for (const name of Object.keys(provided)) {
    if (name.endsWith('.jar')) refusals.push(`a library for the class path (provided/${name})`);
    else if (!isSafePath(name)) refusals.push(`the name of the file provided/${name}`);
  }
  if (hasLanguagesOfMain(problem))
    notes.push(`a package cannot list its languages: allow only ${Object.keys(main).join(', ')} on your judge`);
  const allowed = languages.all.filter(({ id }) => !prepared.languages || Object.hasOwn(prepared.languages, id));
  // PyPy and Python are one language there.
  for (const language of allowed.filter(
    ({ id }) => LANGUAGE_CODES[id] && (id !== 'pypy' || !allowed.some((other) => other.id === 'python')),
  )) {
    const { id } = language;
    const isForAnother = (name: string): boolean =>
      !isSourceOf(language, name) && languages.all.some((other) => isSourceOf(other, name));
    const own = Object.entries(providedFor(provided, language, languages)).filter(([name]) => !isForAnother(name));
    const starts = own.map(([name]) => name).filter((name) => isMainName(name) && isSourceOf(language, name));
    if (!LINKED.includes(id) && starts.join() !== (main[id] ?? ''))
      refusals.push(
        `provided files for ${id} of which the one called main is not the one that starts the program (main)`,
      );
    for (const [name, content] of own) files.set(`include/${LANGUAGE_CODES[id]}/${name}`, dataOf(cache, content));
  }
  if (Object.keys(provided).some((name) => /\.(h|hpp)$/.test(name)))
    notes.push('in a package, solutions find the provided headers with "…", but not with <…>');
}
