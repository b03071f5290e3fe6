/** What a failure shows of the case itself. */
import { inLanguage } from '../languages/code.ts';
import type { Language } from '../languages/language.ts';
import type { Case } from '../model/case.ts';
import type { Outcome } from '../model/report.ts';
import { commandLine } from '../model/units.ts';
import { type Data, excerpt, excerptOfFile } from '../storage/data.ts';

const SHOWN_FILES = 5;
const FILE_BYTES = 800;

export type CaseExcerpts = Pick<Outcome, 'input' | 'expected' | 'files'>;

/** `file` is the one that differed, if one did. */
export function excerptsOf({ given, expected }: Case<Data>, file?: string): CaseExcerpts {
  const answer = file === undefined ? expected.output : expected.writes?.[file];
  const files = Object.entries(given.files ?? {}).map(([name, data], at) => [
    name,
    at < SHOWN_FILES ? excerptOfFile(data, FILE_BYTES) : '…',
  ]);
  return {
    input:
      given.input.length === 0 && Object.values(given).filter(Boolean).length > 1 ? undefined : excerpt(given.input),
    expected: answer && (file === undefined ? excerpt(answer) : excerptOfFile(answer)),
    ...(files.length > 0 && { files: Object.fromEntries(files) }),
  };
}

export function commandOf(main: string, { given }: Case<unknown>): Pick<Outcome, 'command'> {
  return given.arguments ? { command: excerpt(Buffer.from(commandLine([main, ...given.arguments]))) } : {};
}

export function codeShown(language: Language, { given }: Case<unknown>): Pick<Outcome, 'code'> {
  const code = inLanguage(given.code, language);
  return code === undefined ? {} : { code: excerpt(Buffer.from(code)) };
}
