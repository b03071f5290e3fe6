/**
 * Parses YAML in bounded time and memory. The library's syntax tree takes several times the room of the nodes that
 * come from it, so a long collection is turned into nodes piece by piece while it is still being read.
 */
import { Composer, CST, isCollection, isMap, isPair, Lexer, type LineCounter, Parser, type YAMLError } from 'yaml';
import { MB } from '../model/limits.ts';
import { memo } from '../storage/memo.ts';

export type Fault = Pick<YAMLError, 'pos' | 'code' | 'message'>;

type Collection = CST.BlockMap | CST.BlockSequence | CST.FlowCollection;

export const USE_CASE_FILES = 'keep large data in files of its own, as in "input: { file: big.in }", or generate it';

const MAX_VALUES_AND_LINES = 2_500_000;
/** The library joins such a text letter by letter, at about 30 bytes each. */
const MAX_QUOTED = 12 * MB;
/** The library takes about 300 bytes for each line of a block. */
const MAX_LINES = 2_000_000;
const MAX_DEPTH = 1000;
const MAX_FAULTS = 100;
const PIECE_TOKENS = 2000;
const OPTIONS = { uniqueKeys: false };
/** Tokens that come only between values. The text of a plain or block scalar is counted by its marker. */
const SEPARATORS = new Set(['space', 'newline', 'comma', 'map-value-ind', 'flow-seq-end', 'flow-map-end', null]);

/** A quick count that is never too low: each value and line comes after one of these. */
function mayBeTooLarge(text: string): boolean {
  const signs = /[-,:[{?&!#\n]/g;
  let size = 0;
  while (size <= MAX_VALUES_AND_LINES && signs.test(text)) size += text[signs.lastIndex - 1] === '\n' ? 2 : 1;
  return size > MAX_VALUES_AND_LINES || text.length > MAX_QUOTED;
}

function checkSize(text: string): void {
  if (!mayBeTooLarge(text)) return;
  let [size, quoted] = [0, 0];
  const count = (): void => {
    if (++size <= MAX_VALUES_AND_LINES) return;
    const limit = MAX_VALUES_AND_LINES.toLocaleString('en');
    throw new Error(`a YAML file may have at most ${limit} values and lines in all; ${USE_CASE_FILES}`);
  };
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count();
  if (size > MAX_LINES)
    throw new Error(`a YAML file may have at most ${MAX_LINES.toLocaleString('en')} lines; ${USE_CASE_FILES}`);
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token);
    if (!SEPARATORS.has(type)) count();
    if (type === 'double-quoted-scalar') quoted += token.length;
  }
  if (quoted > MAX_QUOTED)
    throw new Error(`a YAML file may have at most ${MAX_QUOTED / MB} MB in double quotes; ${USE_CASE_FILES}`);
}

/** The parser takes each item of a flow list for a key until the list ends. */
function asListItem(item: CST.CollectionItem): CST.CollectionItem {
  const isKeyed = [...item.start, ...(item.sep ?? [])].some(({ type }) => /^(explicit-key|map-value)-ind$/.test(type));
  return isKeyed || item.value || !item.key ? item : { start: item.start, value: item.key };
}

/** Takes out the items that are complete. The piece starts with a stand-in for the first, which stays. */
function cutPiece(whole: Collection): Collection {
  const { offset, indent } = whole;
  const items: CST.CollectionItem[] = whole.items.splice(1, whole.items.length - 3);
  const mark = (type: CST.SourceToken['type'], source: string): CST.SourceToken[] => [{ type, offset, indent, source }];
  // The length of a key is measured from the token before it, which is about to be gone.
  for (const { start, key: next } of whole.type === 'block-map' ? [items[0], whole.items[1]] : [])
    if (start.length === 0 && next) start.push({ type: 'space', offset: next.offset, indent, source: '' });
  const key: CST.FlowScalar = { type: 'scalar', offset, indent, source: '0' };
  const pair = { start: [], key, sep: mark('map-value-ind', ':') };
  if (whole.type !== 'flow-collection') {
    const first = whole.type === 'block-map' ? pair : { start: mark('seq-item-ind', '-'), value: key };
    return { ...whole, items: [first, ...items] } as Collection;
  }
  return whole.start.source === '{'
    ? { ...whole, items: [pair, ...items], end: mark('flow-map-end', '}') }
    : { ...whole, items: [{ start: [], value: key }, ...items.map(asListItem)], end: mark('flow-seq-end', ']') };
}

export function parseYaml(
  text: string,
  lines: LineCounter,
  pieceTokens = PIECE_TOKENS,
): { root: unknown; faults: Fault[] } {
  checkSize(text);
  const faults: Fault[] = [];
  /** The nodes that were cut out of each collection, by its kind and offset. */
  const pieces = new Map<string, unknown[][]>();
  const keyOf = (isMapping: boolean, offset?: number): string => `${isMapping} ${offset}`;

  const rejoin = (node: unknown): void => {
    if (isPair(node)) rejoin(node.value);
    if (!isCollection(node)) return;
    node.items.forEach(rejoin);
    const cut = pieces.get(keyOf(isMap(node), node.range?.[0]));
    if (cut) node.items = [node.items.slice(0, 1), ...cut, node.items.slice(1)].flat();
  };
  const compose = (tokens: CST.Token[]): unknown => {
    const [document, second] = new Composer(OPTIONS).compose(tokens, true, text.length);
    const warnings = document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED');
    faults.push(...[...document.errors, ...warnings].slice(0, MAX_FAULTS));
    if (second) faults.push({ pos: [second.range[0], second.range[1]], code: 'MULTIPLE_DOCS', message: '' });
    return document.contents;
  };
  const composeFinished = (token: CST.Token): void => {
    if (!('items' in token) || token.items.length <= 3) return;
    const piece = compose([{ type: 'document', offset: token.offset, start: [], value: cutPiece(token) }]);
    if (!isCollection(piece)) return;
    const items = piece.items.slice(1);
    items.forEach(rejoin);
    memo(pieces, keyOf(isMap(piece), token.offset), () => []).push(items);
  };

  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  let [count, ends] = [0, 0];
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      tokens.push(token);
      if (token.type === 'error' || token.type === 'document') ends++;
    }
    if (parser.stack.length > MAX_DEPTH) throw new Error(`its lists and mappings are nested over ${MAX_DEPTH} deep`);
    if (++count % pieceTokens > 0) continue;
    parser.stack.forEach(composeFinished);
    if (faults.length + ends > MAX_FAULTS) break;
  }
  const root = compose([...tokens, ...parser.end()]);
  if (pieces.size > 0) rejoin(root);
  return { root, faults: faults.sort((a, b) => a.pos[0] - b.pos[0]) };
}
