/** Reads a table as spreadsheets save it. */
import { CsvError, type InfoRecord, parse } from 'csv-parse/sync';
import { causeOf, InputError } from '../../model/errors.ts';
import { MB } from '../../model/limits.ts';
import { readRegularFile, shownPath } from '../../storage/files.ts';
import { encodingOf, toUtf8 } from '../../storage/text.ts';

const MAX_BYTES = 32 * MB;
const DELIMITERS = [',', ';', '\t'];
const SAMPLE_ROWS = 50;
const QUOTED_CELL = /(?<=^|[,;])(?:"[^"]*")+/gm;
const WORKBOOK_STARTS = ['504b0304', 'd0cf11e0'];

export interface Table {
  shown: string;
  /** The rows as they were typed, without the empty ones. */
  rows: string[][];
  /** The line that each row ends on. */
  lines: number[];
  delimiter: string;
  /** The code page that was guessed, if the file is neither UTF-8 nor UTF-16. */
  guessedEncoding?: string;
}

function split(text: string, delimiter: string, to?: number): Pick<Table, 'rows' | 'lines'> {
  const records = parse(text, {
    delimiter,
    to,
    info: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== '\t' && text.replace(QUOTED_CELL, '').includes(`${delimiter} "`),
  }) as unknown as { record: string[]; info: InfoRecord }[];
  const filled = records.filter(({ record }) => record.some((cell) => cell.trim()));
  return { rows: filled.map(({ record }) => record), lines: filled.map(({ info }) => info.lines) };
}

/** The delimiter that gives the most rows one width; of those that tie, the widest. Names and dates have commas too. */
function delimiterOf(text: string): string {
  const fitness = (delimiter: string): number => {
    try {
      const widths = split(text, delimiter, SAMPLE_ROWS)
        .rows.map(({ length }) => length)
        .filter((width) => width > 1);
      const agreeing = (width: number): number => widths.filter((other) => other === width).length;
      return Math.max(0, ...widths.map((width) => widths.length + agreeing(width) + 1 - 1 / width));
    } catch {
      // A delimiter that meets a syntax error beats one that splits nothing, so that the error is reported.
      return 0.5;
    }
  };
  const scores = DELIMITERS.map(fitness);
  return DELIMITERS[scores.indexOf(Math.max(...scores))];
}

export function readTable(path: string): Table {
  return parseTable(() => readRegularFile(path, MAX_BYTES), shownPath(path));
}

export function parseTable(read: () => Buffer, shown: string): Table {
  try {
    const bytes = read();
    if (WORKBOOK_STARTS.includes(bytes.toString('hex', 0, 4)))
      throw new Error('a workbook or an archive; save the roster as CSV');
    const encoding = encodingOf(bytes);
    // Line ends inside cells are kept, since Moodle saves any feedback that differs.
    // Excel takes a first line such as "sep=;" for an instruction.
    const text = toUtf8(bytes, encoding)
      .toString()
      .replace(/^"?sep=.*/i, '');
    const delimiter = delimiterOf(text);
    const guessedEncoding = /^utf/i.test(encoding ?? '') ? undefined : encoding;
    return { shown, delimiter, guessedEncoding, ...split(text, delimiter) };
  } catch (error) {
    const isOpenQuote = error instanceof CsvError && error.code === 'CSV_QUOTE_NOT_CLOSED';
    const cause = isOpenQuote ? `a quotation mark in row ${Number(error.records) + 1} is never closed` : causeOf(error);
    throw new InputError(`${shown}: ${cause}`);
  }
}
