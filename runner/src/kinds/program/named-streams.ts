/** A problem whose solutions read and write files of fixed names, in place of the standard streams. */
import type { Case } from '../../model/case.ts';
import type { KindRules } from '../../model/problem.ts';
import type { Data } from '../../storage/data.ts';
import type { YamlReader } from '../kind.ts';

export const STREAM_KEYS = ['inputFile', 'outputFile'] as const;

type Names = Pick<KindRules, (typeof STREAM_KEYS)[number]>;

export function readStreamNames(settings: YamlReader): Names {
  const names: Names = {};
  for (const key of STREAM_KEYS) {
    const name = settings.value([key]) as string | undefined;
    if (name === undefined) continue;
    if (/^(?!\.\.?$)[^/\\\p{Cc}]{1,80}$/u.test(name)) names[key] = name;
    else settings.complain([key], 'expected a file’s name without a folder, such as input.txt');
  }
  if (names.outputFile && names.outputFile === names.inputFile)
    settings.complain(['outputFile'], 'this must differ from inputFile');
  return names;
}

/** The case as its run's working folder must be laid for it. */
export function withNamedStreams(item: Case<Data>, { inputFile, outputFile }: Names): Case<Data> {
  const { given, expected } = item;
  const nothing = Buffer.alloc(0);
  return {
    ...item,
    given: inputFile ? { ...given, input: nothing, files: { ...given.files, [inputFile]: given.input } } : given,
    expected: outputFile ? { ...expected, writes: { ...expected.writes, [outputFile]: nothing } } : expected,
  };
}
