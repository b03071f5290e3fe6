import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, type Node, type Pair, type Scalar } from 'yaml';
import type * as z from 'zod';
import { causeOf } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import { didYouMean } from '../model/suggest.ts';
import { readRegularFile, shownPath } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';
import { decodeText } from '../storage/text.ts';
import { faultsOf, type UnknownKey } from './schema-faults.ts';
import { checkTyped } from './typed-text.ts';
import { adviceOnDerailment, adviceOnFault, quoted } from './yaml-advice.ts';
import { parseYaml, USE_CASE_FILES } from './yaml-parse.ts';

export type Path = PropertyKey[];

export const MAX_FILE_BYTES = 32 * MB;
const MAX_NODES = 5_000_000;
const MAX_COPIED = 64 * MB;
const MAX_SYNTAX_MISTAKES = 20;
const MAX_MISTAKES = 200;
/** A mapping with more keys than this is indexed, since it may be searched once for each. */
const FEW_KEYS = 16;

/** The settings, in any file, whose values are free text. */
const FREE_TEXT = new Set(['title', 'aliases', 'arguments', 'comment']);

interface Entry {
  name: string;
  key: Node;
  value: unknown;
}

/** A mapping inherits no name that a user might type as a key, and can still be turned into text where text was due. */
const MAPPING: object = Object.assign(Object.create(null), { [Symbol.toPrimitive]: () => '{…}' });

/** The text of a scalar as it was typed, whatever YAML would make of it. */
export function typedText(node: Scalar): string {
  return node.source ?? String(node.value);
}

function pathName(path: Path): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step + 1}]` : `.${String(step)}`))
    .join('')
    .replace(/^\./, '');
}

/** A YAML file that remembers where everything stands, and collects the mistakes found in it. */
export class YamlFile {
  readonly shown: string;
  /** A scalar keeps its YAML type only if that spells the same text again: `40` is a number, `007` a string. */
  readonly value: unknown;
  /** False if the file could not be read as YAML at all. */
  readonly readable: boolean;
  private readonly found: { line: number; text: string }[] = [];
  private readonly lines = new LineCounter();
  private readonly targets = new Map<Node, Node>();
  private readonly anchors = new Map<string, { node: Node; value: unknown; size: number; length: number }>();
  private readonly aliased = new Set<Node>();
  private readonly indexes = new Map<unknown, Map<string, Entry>>();
  private text = '';
  private root: unknown;
  private size = 0;
  /** The length of the text that aliases and repeats stand for. */
  private copied = 0;
  private readonly onRepeat?: (key: string) => void;

  /**
   * `translated` stands in for the file, in a problem that is in another judge's format. With `onRepeat`, a key that is
   * given twice is no mistake, and its last value counts.
   */
  constructor(path: string, translated?: string, onRepeat?: (key: string) => void) {
    this.onRepeat = onRepeat;
    this.shown = shownPath(path) + (translated === undefined ? '' : ' (as translated)');
    try {
      this.text = translated ?? decodeText(readRegularFile(path, MAX_FILE_BYTES));
      this.root = this.parse();
      this.value = this.found.length === 0 && this.root ? this.convert(this.root) : undefined;
    } catch (error) {
      this.found.push({ line: 0, text: `${this.shown}: ${causeOf(error)}` });
    }
    this.readable = this.found.length === 0;
  }

  get mistakes(): string[] {
    const listed = [...new Set(this.found.toSorted((a, b) => a.line - b.line).map(({ text }) => text))];
    return this.isFull ? [...listed, `${this.shown}: only its first ${MAX_MISTAKES} mistakes are listed`] : listed;
  }

  /** Whether further mistakes would go unlisted. */
  get isFull(): boolean {
    return this.found.length >= MAX_MISTAKES;
  }

  private parse(): unknown {
    const { root, faults } = parseYaml(this.text, this.lines);
    for (const fault of faults) {
      let line = this.lineOfOffset(fault.pos[0]);
      while (line < this.lines.lineStarts.length && this.lineText(line)?.trim() === '') line++;
      // One slip makes the parser stumble several times on its line.
      if (this.found.some((mistake) => mistake.line === line)) continue;
      const derailment = adviceOnDerailment((at) => this.lineText(at), line);
      this.complainOnLine(
        derailment?.line ?? line,
        derailment?.text ?? adviceOnFault(fault, this.lineText(line) ?? ''),
      );
      if (derailment || this.found.length >= MAX_SYNTAX_MISTAKES) break;
    }
    return isScalar(root) && typedText(root) === '' ? undefined : root;
  }

  /** Counts text that the file stands for without holding it. It returns the complaint once there is too much. */
  countCopies(length: number): string | undefined {
    this.copied += length;
    if (this.copied <= MAX_COPIED) return undefined;
    return `aliases and repeats may stand for at most ${MAX_COPIED / MB} MB of text; ${USE_CASE_FILES}`;
  }

  private convert(node: unknown): unknown {
    if (!isNode(node)) return '';
    if (isAlias(node)) {
      const anchor = this.anchors.get(node.source);
      if (!anchor) {
        const whole = quoted(
          this.sourceOf(node) +
            this.restOfLine(node)
              .replace(/[,\]}].*/, '')
              .trimEnd(),
        );
        const cause = `nothing is anchored as "${node.source}"; text that starts with "*" needs quotes: ${whole}`;
        return this.complainAt(node.range?.[0] ?? 0, cause);
      }
      this.size += anchor.size;
      if (this.size > MAX_NODES)
        throw new Error(`its aliases expand to more than ${MAX_NODES.toLocaleString('en')} values; ${USE_CASE_FILES}`);
      const excess = this.countCopies(anchor.length);
      if (excess) throw new Error(excess);
      this.targets.set(node, anchor.node);
      this.aliased.add(anchor.node);
      return anchor.value;
    }
    const [before, copiedBefore] = [this.size++, this.copied];
    let value: unknown;
    if (isScalar(node)) value = String(node.value) === typedText(node) ? node.value : typedText(node);
    else if (isSeq(node)) value = node.items.map((item) => this.convert(item));
    else value = this.convertPairs(node.items);
    if (node.anchor) {
      const length = this.sourceOf(node).length + this.copied - copiedBefore;
      this.anchors.set(node.anchor, { node, value, size: this.size - before, length });
    }
    return value;
  }

  private convertPairs(pairs: Pair[]): Record<string, unknown> {
    const own: Record<string, unknown> = Object.create(MAPPING);
    const merged: unknown[] = [];
    for (const { key, value } of pairs) {
      const name = isScalar(key) ? typedText(key) : String(key);
      if (name in own && this.onRepeat) this.onRepeat(name);
      else if (name in own) this.complainAt((key as Node).range?.[0] ?? 0, `"${name}" is given twice`);
      if (name === '<<') merged.push(...[this.convert(value)].flat());
      else own[name] = this.convert(value);
    }
    return merged.length > 0 ? Object.assign(Object.create(MAPPING), ...merged.reverse(), own) : own;
  }

  resolve(node: unknown): unknown {
    return isAlias(node) ? this.targets.get(node) : node;
  }

  isAliased(node: Node): boolean {
    return this.aliased.has(node);
  }

  private entriesOf(node: unknown): Map<string, Entry> {
    const map = this.resolve(node);
    if (!isMap(map)) return new Map();
    const list = (): Map<string, Entry> => {
      const entries = new Map<string, Entry>();
      for (const { key, value } of map.items) {
        const name = isScalar(key) ? typedText(key) : String(key);
        entries.set(name, { name, key: key as Node, value: this.resolve(value) });
      }
      const merge = entries.get('<<')?.value;
      entries.delete('<<');
      for (const source of isSeq(merge) ? merge.items : [merge])
        for (const [name, entry] of this.entriesOf(source)) if (!entries.has(name)) entries.set(name, entry);
      return entries;
    };
    return map.items.length > FEW_KEYS || map.anchor || map === this.root ? memo(this.indexes, map, list) : list();
  }

  /** A mapping's pairs in the order typed, with those that it merges in. */
  pairsOf(node: unknown): Entry[] {
    return [...this.entriesOf(node).values()];
  }

  /** The node at a path, and the offset of its key, or of the nearest thing above it that exists. */
  private walk(path: Path): { node: unknown; offset: number } {
    let node = this.root;
    let offset = 0;
    for (const step of path) {
      const pair = isSeq(node) ? undefined : this.entriesOf(node).get(String(step));
      const next = isSeq(node) ? node.items[Number(step)] : pair?.value;
      offset = ((pair?.key ?? next) as Node | undefined)?.range?.[0] ?? offset;
      node = this.resolve(next);
    }
    return { node, offset };
  }

  nodeAt(path: Path): unknown {
    return this.walk(path).node;
  }

  keysAt(path: Path): string[] {
    return this.pairsOf(this.nodeAt(path)).map(({ name }) => name);
  }

  lineAt(path: Path): number {
    return this.lineOfOffset(this.walk(path).offset);
  }

  lineOfOffset(offset: number): number {
    return this.lines.linePos(offset).line || 1;
  }

  sourceOf(node: Node): string {
    return this.text.slice(node.range?.[0], node.range?.[1]);
  }

  /** Without its line end. Undefined outside the file. */
  lineText(line: number): string | undefined {
    const starts = this.lines.lineStarts;
    if (line < 1 || line > starts.length) return undefined;
    const text = this.text.slice(starts[line - 1], line < starts.length ? starts[line] - 1 : undefined);
    return text.endsWith('\r') ? text.slice(0, -1) : text;
  }

  /** What follows a node on its last line, as far as anyone would type. */
  restOfLine(node: Node): string {
    const end = node.range?.[1] ?? 0;
    return this.text.slice(end, end + 500).split('\n', 1)[0];
  }

  complainOnLine(line: number, cause: string): undefined {
    if (!this.isFull) this.found.push({ line, text: `${this.shown}:${line}: ${cause}` });
  }

  private complainAt(offset: number, cause: string): undefined {
    this.complainOnLine(this.lineOfOffset(offset), cause);
  }

  complain(path: Path, cause: string): undefined {
    this.complainAt(this.walk(path).offset, path.length > 0 ? `${pathName(path)}: ${cause}` : cause);
  }

  private complainOfKey({ path, key, knownKeys }: UnknownKey): void {
    const place = path.length > 0 ? ` in ${pathName(path)}` : '';
    const { node, offset } = this.walk([...path, key]);
    // In braces, what follows a comma is taken for a key with no value.
    const otherwise = node ? `; the keys are ${knownKeys.join(', ')}` : '; text with a comma needs quotes';
    this.complainAt(offset, `unknown key "${key}"${place}${didYouMean(key, knownKeys) || otherwise}`);
  }

  /** The value in a schema's shape, or undefined once its mistakes have been noted. */
  check<Schema extends z.ZodType>(schema: Schema, value: unknown, path: Path): z.output<Schema> | undefined {
    const { data, error } = schema.safeParse(value);
    for (const fault of faultsOf(error?.issues ?? [], path)) {
      if ('key' in fault) this.complainOfKey(fault);
      else this.complain(fault.path, fault.cause);
    }
    return data;
  }

  private checkFreeText(path: Path, node: unknown): void {
    if (isSeq(node)) for (const [at, item] of node.items.entries()) this.checkFreeText([...path, at], item);
    for (const { name, value } of this.pairsOf(node)) {
      if (FREE_TEXT.has(name) && !isMap(value)) checkTyped(this, [...path, name], 'prose');
      else this.checkFreeText([...path, name], value);
    }
  }

  /** The top-level keys that are right, so that checks which rest on them can go on in spite of the others. */
  checkKeys<Schema extends z.ZodObject>(schema: Schema): Partial<z.output<Schema>> {
    this.checkFreeText([], this.root);
    const whole = this.check(schema, this.value ?? {}, []);
    if (whole || !isMap(this.root)) return whole ?? {};
    const given = this.value as Record<string, unknown>;
    const entries = Object.entries(schema.shape).map(([key, part]) => [key, part.safeParse(given[key]).data]);
    return Object.fromEntries(entries);
  }
}
