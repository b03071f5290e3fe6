/** A problem's own program that brings its own `build` and `run` scripts, or that is one shell script. */
import { basename, join } from 'node:path';
import { customLanguage } from '../languages/custom.ts';
import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import { causeOf, JudgeError } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import type { Sources } from '../model/submission.ts';
import { MAX_SOURCE_FILES } from '../sources/read.ts';
import { pathOf, walk } from '../sources/walk.ts';
import { isFile, readRegularFile, shownPath } from '../storage/files.ts';
import { textIn } from '../storage/text.ts';

const MAX_FILE_BYTES = 32 * MB;

/** No file is executable until its build is finished, so the script is handed to the program that its #! line names. */
const BUILD = `if [ -f build ]; then
  read -r first < build
  case $first in '#!'*) shell=$(echo "$first" | cut -c3-) ;; *) shell=sh ;; esac
  $shell ./build || exit
fi
[ -f run ] || { echo 'the build left no file called "run"'; exit 1; }`;

/** No solution may be in it, so it is not among the workspace's languages. */
export const SCRIPTS: Language = {
  ...customLanguage('.scripts', {
    name: 'Shell',
    extensions: [],
    program: 'sh',
    build: ['{program}', '-c', BUILD],
    // The shell runs a script that has no #! line itself. What an interactor starts must outlive the solution's end.
    run: ['{program}', '-c', 'trap "" PIPE; exec "$0" "$@"', '{folder}/run'],
  }),
  install: 'put sh on the PATH',
  buildCost: 20,
};

export function isScripted(path: string, languages: Languages): boolean {
  if (isFile(path)) return path.endsWith('.sh') && !languages.ofFile(path);
  return ['build', 'run'].some((script) => isFile(join(path, script)));
}

export function readScripted(path: string): Sources {
  const found = isFile(path)
    ? [{ path, parts: ['run'], shown: basename(path), modifiedMs: 0 }]
    : walk(path, shownPath(path), { followsLinks: true }).files;
  if (found.length > MAX_SOURCE_FILES) throw new JudgeError(`it may have at most ${MAX_SOURCE_FILES} files`);
  const sources: Sources & Required<Pick<Sources, 'data'>> = { language: SCRIPTS.id, main: 'run', files: [], data: [] };
  for (const file of found) {
    try {
      const bytes = readRegularFile(file.path, MAX_FILE_BYTES);
      const [name, text] = [pathOf(file), textIn(bytes)];
      if (text === undefined) sources.data.push({ name, base64: bytes.toString('base64') });
      else sources.files.push({ name, text: text.replaceAll('\r\n', '\n') });
    } catch (error) {
      throw new JudgeError(`${file.shown} cannot be read: ${causeOf(error)}`);
    }
  }
  return sources;
}
