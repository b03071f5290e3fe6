/** Compares what a program left with what its case expects: its exit code, its output, and then each file. */
import { ACCEPTED, type CheckResult, type Exchange } from '../../checkers/checker.ts';
import { isIdentical } from '../../checkers/compare.ts';
import type { Case, ExitCode } from '../../model/case.ts';
import { formatBytes } from '../../model/units.ts';
import type { WorkingFolder } from '../../programs/working-folder.ts';
import { type Data, excerptOfFile, isText, piecesOf, readAll, readPart } from '../../storage/data.ts';

const LISTED_NAMES = 8;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

interface Produced {
  output: Data;
  exitCode: number;
  folder?: WorkingFolder;
}

type Check = (exchange: Exchange) => CheckResult | Promise<CheckResult>;

function fitsExitCode(code: number, expected: ExitCode): boolean {
  return expected === 'any' || (expected === 'nonzero' ? code !== 0 : code === expected);
}

function firstDifference(actual: Data, expected: Data): number {
  let offset = 0;
  for (const piece of piecesOf(expected)) {
    const other = readPart(actual, offset, piece.length);
    if (!piece.equals(other)) return offset + piece.findIndex((byte, at) => byte !== other[at]);
    offset += piece.length;
  }
  return offset;
}

function describeBytes(actual: Data, expected: Data): string {
  const offset = firstDifference(actual, expected);
  const [got, wanted] = [actual, expected].map((data) => {
    const byte = readPart(data, offset, 1).toString('hex');
    return byte ? `0x${byte}` : 'the end of the file';
  });
  const sizes =
    actual.length === expected.length ? formatBytes(actual.length) : `${actual.length} bytes, not ${expected.length}`;
  return `the first byte that differs is at offset ${offset}: expected ${wanted}, got ${got} (it has ${sizes})`;
}

/** Notepad puts one at the start of an answer, and some runtimes at the start of a file. */
function withoutMark(data: Data): Data {
  return readPart(data, 0, 3).equals(BYTE_ORDER_MARK) ? readAll(data).subarray(3) : data;
}

async function checkFile(
  name: string,
  answer: Data,
  input: Data,
  folder: WorkingFolder,
  check: Check,
): Promise<CheckResult> {
  const written = folder.read(name);
  if (written === 'irregular') return { ok: false, message: 'it is not an ordinary file' };
  if (written === 'missing') {
    const names = folder.names();
    const listed = names.slice(0, LISTED_NAMES).join(', ') + (names.length > LISTED_NAMES ? ' and more' : '');
    return { ok: false, message: `it is missing; the program wrote ${listed || 'no file'}` };
  }
  const actual = excerptOfFile(written);
  if (isText(answer)) {
    const result = await check({ input, output: withoutMark(written), answer: withoutMark(answer) });
    return { ...result, actual, ...(!result.ok && written.length === 0 && { message: 'it is empty' }) };
  }
  return isIdentical(written, answer) ? ACCEPTED : { ok: false, message: describeBytes(written, answer), actual };
}

/** The first channel that is wrong decides. Otherwise the lowest score does. */
export async function checkChannels(
  { given, expected }: Case<Data>,
  produced: Produced,
  check: Check,
): Promise<CheckResult> {
  const { output, exitCode, folder } = produced;
  if (expected.exit !== undefined && !fitsExitCode(exitCode, expected.exit)) {
    const wanted = expected.exit === 'nonzero' ? 'any but 0' : expected.exit;
    return { ok: false, channel: 'exit', message: `exit code: expected ${wanted}, got ${exitCode}` };
  }
  let lowest = expected.output ? await check({ input: given.input, output, answer: expected.output }) : ACCEPTED;
  if (!expected.writes && expected.exit === undefined) return lowest;
  if (!lowest.ok)
    return { ...lowest, channel: 'output', message: `output: ${lowest.message ?? 'rejected by the checker'}` };
  for (const [file, answer] of Object.entries(expected.writes ?? {})) {
    const result = await checkFile(file, answer, given.input, folder as WorkingFolder, check);
    const named: CheckResult = {
      ...result,
      channel: 'file',
      file,
      message: `${file}: ${result.message ?? 'rejected by the checker'}`,
    };
    if (!result.ok) return named;
    if ((result.score ?? 1) < (lowest.score ?? 1)) lowest = result.message ? named : result;
  }
  return lowest;
}
