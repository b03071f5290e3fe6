/** Finds where YAML would read a text otherwise than it was typed, and say nothing. */
import { isMap, isScalar, isSeq, type Node, type Scalar } from 'yaml';
import { adviceOnMargin, indentOf, keyColumnOf, quoted } from './yaml-advice.ts';
import type { Path, YamlFile } from './yaml-file.ts';

/** Editors and YAML libraries wrap a line only when the next word would pass about this column. */
const WRAP_COLUMN = 72;

const WORD = /\p{L}{2}|[\p{sc=Han}\p{sc=Hangul}]/u;
const FORMULA = /[\p{L}\d)!] ?[-+*/^=<>×%]+ ?[-(\p{L}\d]|\de\d/u;

/**
 * Whether what follows a "#" reads as a remark on the text before it, and not as more of that text. `rest` is all of
 * the line after the text.
 */
export function isComment(text: string, rest: string): boolean {
  const [, gap, space, remark] = /^(\s*)#(?:#*(\s+))?(.*)$/s.exec(rest.trimEnd()) ?? [];
  if (remark === undefined) return true;
  if (space === undefined) {
    const isSentence = /^\p{L}+[,:]? +\p{L}{2}/u.test(remark) && (gap.length > 1 || !/\p{L}/u.test(text));
    return isSentence || /^(todo|fixme|note)\b/i.test(remark);
  }
  if (/^\d+:/.test(remark) && /\p{L}$/u.test(text)) return false;
  if (/^\d/.test(remark) && /\b(case|test|set|scenario|item|room|no\.?)$/i.test(text)) return false;
  return WORD.test(remark) || FORMULA.test(remark) || (gap.length > 1 && /^[^#]*[\p{L}\d][^#]*$/u.test(remark));
}

function checkLineEnd(file: YamlFile, path: Path, node: Node): void {
  const [text, rest] = [file.sourceOf(node), file.restOfLine(node)];
  if (isComment(text.slice(-20), rest)) return;
  const whole = quoted((text + rest).trim());
  file.complain(
    path,
    `YAML takes "#" for the start of a comment, and would cut this text: write ${whole}, with the quotes; if it is a comment, put it on a line of its own`,
  );
}

/** A sign that is the start of the text to its author, and a mark on the text to YAML. */
function checkStart(file: YamlFile, path: Path, node: Scalar): void {
  const sign = node.tag === '!' ? '!' : node.anchor && !file.isAliased(node) ? `&${node.anchor}` : undefined;
  if (sign === undefined) return;
  const whole = quoted(`${sign} ${file.sourceOf(node)}`.trim());
  file.complain(path, `YAML would drop "${sign}" from this text: write ${whole}, with the quotes, or remove it`);
}

/** A row of a picture that starts with "#" is a comment to YAML, unless a block holds it. */
function checkRows(file: YamlFile, path: Path, node: Scalar): void {
  const keyLine = file.lineAt(path);
  const column = keyColumnOf(file.lineText(keyLine) ?? '');
  const [start, end] = node.range ?? [0, 0];
  const isLost = (line: number): boolean => {
    const text = file.lineText(line) ?? '';
    return indentOf(text) > column && !isComment('', text.trim()) && !/^\s*#.*\p{L}{2}.*[ :]/u.test(text);
  };
  const after = file.lineOfOffset(Math.max(start, end - 1)) + 1;
  const before = file.lineOfOffset(start) - 1;
  if (!isLost(after) && !(before > keyLine && isLost(before))) return;
  const advice = adviceOnMargin((line) => file.lineText(line), after);
  if (advice) file.complainOnLine(advice.line, advice.text);
  else file.complain(path, `YAML would drop the lines that start with "#": ${useBlock(path)}`);
}

function useBlock(path: Path): string {
  return `write "${String(path.at(-1))}: |", with the lines below it, to keep them`;
}

function checkFolding(file: YamlFile, path: Path, node: Scalar): void {
  const source = file.sourceOf(node);
  if (!source.includes('\n')) return;
  const first = file.lineOfOffset(node.range?.[0] ?? 0);
  let isSlip = node.type === 'PLAIN' && first > file.lineAt(path);
  for (let line = first, last = file.lineOfOffset(node.range?.[1] ?? 0); line < last && !isSlip; line++) {
    const text = file.lineText(line)?.trimEnd() ?? '';
    const word = /[^\s'"]\S*|$/.exec(file.lineText(line + 1) ?? '')?.[0] ?? '';
    const isEscaped = node.type === 'QUOTE_DOUBLE' && text.endsWith('\\');
    isSlip = text !== '' && word !== '' && !isEscaped && text.length + word.length < WRAP_COLUMN;
  }
  if (isSlip) file.complain(path, `YAML would join these lines into one: ${useBlock(path)}`);
}

/**
 * Checks each text at or under a path. In `data`, which a program reads or prints, line ends count too; `prose` may be
 * wrapped.
 */
export function checkTyped(file: YamlFile, path: Path, kind: 'data' | 'prose', node = file.nodeAt(path)): void {
  if (isScalar(node)) {
    if (node.type === 'PLAIN') {
      checkStart(file, path, node);
      checkLineEnd(file, path, node);
    }
    if (kind === 'prose') return;
    if (node.type === 'PLAIN' || node.type?.startsWith('BLOCK')) checkRows(file, path, node);
    if (!node.type?.startsWith('BLOCK')) checkFolding(file, path, node);
  } else if ((isSeq(node) || isMap(node)) && /[#&!\n]/.test(file.sourceOf(node) + file.restOfLine(node))) {
    if (isSeq(node))
      for (const [at, item] of node.items.entries()) checkTyped(file, [...path, at], kind, file.resolve(item) ?? null);
    else for (const { name, value } of file.pairsOf(node)) checkTyped(file, [...path, name], kind, value ?? null);
  }
}
