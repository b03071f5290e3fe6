/** The answers of a case whose checker is `regex`. */
import { resolve } from 'node:path';
import { compilePattern, patternIn } from '../checkers/pattern.ts';
import type { CaseSpec, TextOrFile } from '../model/problem.ts';
import { ValueError } from '../model/values.ts';
import { isText } from '../storage/data.ts';
import { readRegularFile, statOrNothing } from '../storage/files.ts';
import { normalizeCaseFile } from '../storage/text.ts';
import type { Path, YamlFile } from './yaml-file.ts';

const MAX_PATTERN_BYTES = 1 << 16;

function faultOf(source: TextOrFile, dir: string): string | undefined {
  const path = 'file' in source ? resolve(dir, source.file) : '';
  if (path && !statOrNothing(path)?.isFile()) return undefined;
  const bytes = 'text' in source ? Buffer.from(source.text) : normalizeCaseFile(readRegularFile(path, 1 << 30));
  // A written file that is not text is compared byte for byte.
  if (!isText(bytes)) return undefined;
  if (bytes.length > MAX_PATTERN_BYTES) return 'a pattern may have 64 KB; give this case another checker';
  try {
    compilePattern(patternIn(bytes.toString()), false);
    return undefined;
  } catch (error) {
    if (error instanceof ValueError) return error.message;
    throw error;
  }
}

export function checkPatterns(file: YamlFile, path: Path, spec: Partial<CaseSpec>, dir: string): void {
  const { answer, expected, asked } = spec;
  if (asked?.output || asked?.writes || !(answer ?? expected ?? asked))
    file.complain(
      path,
      'with the checker "regex" an answer is a pattern, which the reference cannot supply: type one, or give this case another checker',
    );
  const answers: [Path, TextOrFile | undefined][] = [
    [['output'], answer],
    ...Object.entries(expected?.writes ?? {}).map(([name, source]): [Path, TextOrFile] => [['writes', name], source]),
  ];
  for (const [place, source] of answers) {
    const fault = source && faultOf(source, dir);
    if (fault) file.complain([...path, ...place], fault);
  }
}
