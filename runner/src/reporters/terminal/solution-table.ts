/** Verify's table of solutions by groups. */
import type { VerifiedSolution } from '../../authoring/verify/findings.ts';
import { RUN_VERDICTS } from '../../model/jury.ts';
import { inertLine } from '../text.ts';
import { alignColumns, clipped, paint, paintVerdict, widthOf, wrapped } from './style.ts';

const [RIGHT, WRONG] = [paint.green('✓'), paint.red('✗')];
const SHORTEST_NAME = 18;
/** Of a narrow table's column: a verdict, its mark and a gap. */
const CELL = 5;

function expectedText({ expected, expectedScore: score, groups, rules }: VerifiedSolution): string {
  if (score) return score === 'partial' ? score : `score ${[...new Set(score)].join('–')}`;
  if (groups.some((group) => group.expected)) return 'by group';
  if (RUN_VERDICTS.every((verdict) => expected.includes(verdict)))
    return rules?.length === 1 && rules[0].required ? `some ${rules[0].required.join('/')}` : rules ? 'by case' : 'any';
  return RUN_VERDICTS.every((verdict) => expected.includes(verdict) === (verdict !== 'AC'))
    ? 'not AC'
    : expected.join('/');
}

function cellsOf({ groups, surprises, result }: VerifiedSolution, skip: string): string[] {
  const deciding = groups.find(({ verdict }) => verdict === result.verdict && verdict !== 'AC')?.name;
  return groups.map(({ name, verdict }) => {
    const isOdd = surprises.some(({ about, group }) => (about === 'verdict' ? deciding : group) === name);
    return paintVerdict(verdict, verdict === 'SKIP' ? skip : verdict) + (isOdd ? WRONG : '');
  });
}

function scoreOf({ result, surprises }: VerifiedSolution): string {
  return `${surprises.some(({ about }) => about === 'score') ? `${WRONG} ` : ''}${result.score ?? ''}`;
}

/** Solutions of one author differ at the end of their names, and those of one folder at the start. */
function nameOf({ name, surprises }: VerifiedSolution, width = Infinity): string {
  const text = inertLine(name);
  const tail = [...text].slice(-Math.floor(Math.min(width, 200) / 3)).join('');
  const shown = widthOf(text) <= width ? text : clipped(text, width - widthOf(tail)) + tail;
  return `${surprises.length > 0 ? WRONG : RIGHT} ${shown}`;
}

/** Groups are numbered, and go on in a further table where one cannot hold them. */
function narrowTables(solutions: VerifiedSolution[], names: string[], width: number): string[] {
  const scoreWidth = Math.max(5, ...solutions.map((one) => widthOf(scoreOf(one))));
  const room = width - scoreWidth - 4;
  const most = Math.max(1, Math.floor((room - SHORTEST_NAME) / CELL));
  const count = Math.ceil(names.length / Math.ceil(names.length / most));
  const padded = (text: string, to: number): string => text + ' '.repeat(Math.max(0, to - widthOf(text)));
  const lines: string[] = [];
  for (let from = 0; from < names.length; from += count) {
    const part = <T>(all: T[]): T[] => all.slice(from, from + count);
    const cells = (all: string[]): string => part(all).reduce((line, cell) => line + padded(cell, CELL), '');
    const numbers = names.map((_, at) => String(at + 1));
    const key = part(names).map((name, at) => `${from + at + 1}:${clipped(name, width - 8)}`);
    const rows = [
      ['', paint.bold(cells(numbers)), paint.bold('score')],
      ...solutions.map((one) => [nameOf(one, room - count * CELL), cells(cellsOf(one, '-')), scoreOf(one)]),
    ];
    const nameWidth = Math.max(...rows.map(([name]) => widthOf(name)));
    lines.push(
      ...(from > 0 ? [''] : []),
      ...wrapped(key.join('  '), 0, width),
      ...rows.map(([name, middle, score]) =>
        `${padded(name, nameWidth + 2)}${middle}${' '.repeat(scoreWidth - widthOf(score))}${score}`.trimEnd(),
      ),
    );
  }
  return lines;
}

export function solutionTable(solutions: VerifiedSolution[], columns = process.stdout.columns || 80): string[] {
  const width = Math.max(40, columns) - 2;
  const names = solutions[0].groups.map(({ name }) => inertLine(name));
  const wide = alignColumns(
    [
      ['', 'expected', ...names, 'score'].map((text) => paint.bold(text)),
      ...solutions.map((one) => [nameOf(one), expectedText(one), ...cellsOf(one, 'SKIP'), scoreOf(one)]),
    ],
    1,
  );
  const fits = wide.every((line) => widthOf(line) <= width);
  return (fits ? wide : narrowTables(solutions, names, width)).map((line) => line && `  ${line}`);
}
