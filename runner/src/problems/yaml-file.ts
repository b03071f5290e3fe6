import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  type Pair,
  parseDocument,
  type Scalar,
} from 'yaml';
import type * as z from 'zod';
import { causeOf } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import { didYouMean } from '../model/suggest.ts';
import { readRegularFile, shownPath } from '../storage/files.ts';
import { decodeText } from '../storage/text.ts';

export type Path = PropertyKey[];

const MAX_FILE_BYTES = 32 * MB;
const MAX_NODES = 5_000_000;

const SYNTAX_ADVICE: Record<string, string> = {
  TAB_AS_INDENT: 'indent with spaces, not tabs',
  BLOCK_AS_IMPLICIT_KEY: 'text with ": " in it needs quotes, and keys of one mapping must line up',
  TAG_RESOLVE_FAILED: 'text that starts with "!" needs quotes',
  MULTIPLE_DOCS: 'the file holds more than one YAML document: remove the "---" line',
};

/** What pasting leaves behind, which the parser's own words would not point to. */
const PASTED_ADVICE: [line: RegExp, advice: string][] = [
  [/^\s*```/, 'remove the ``` lines, which are Markdown and not YAML'],
  [/^[ -]*\u00a0|:\u00a0/, 'there is a no-break space here, as in text copied from a web page: type a plain space'],
];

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
  private readonly anchors = new Map<string, { node: Node; value: unknown; size: number }>();
  private text = '';
  private root: unknown;
  private size = 0;

  /** `translated` stands in for the file, in a problem that is in another judge's format. */
  constructor(path: string, translated?: string) {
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
    return [...new Set(this.found.toSorted((a, b) => a.line - b.line).map(({ text }) => text))];
  }

  private parse(): unknown {
    const document = parseDocument(this.text, { lineCounter: this.lines, prettyErrors: false, uniqueKeys: false });
    const faults = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
    for (const { pos, code, message } of faults) {
      const { line } = this.lines.linePos(pos[0]);
      // One slip makes the parser stumble several times on its line.
      if (this.found.some((mistake) => mistake.line === line)) continue;
      const typed = this.text.slice(this.lines.lineStarts[line - 1], this.lines.lineStarts[line]);
      const pasted = PASTED_ADVICE.find(([pattern]) => pattern.test(typed))?.[1];
      this.complainAt(pos[0], pasted ?? SYNTAX_ADVICE[code] ?? message);
      if (this.found.length >= 20) break;
    }
    return isScalar(document.contents) && typedText(document.contents) === '' ? undefined : document.contents;
  }

  private convert(node: unknown): unknown {
    if (!isNode(node)) return '';
    if (isAlias(node)) {
      const anchor = this.anchors.get(node.source);
      if (!anchor)
        return this.complainAt(
          node.range?.[0] ?? 0,
          `nothing is anchored as "${node.source}"; text that starts with "*" needs quotes`,
        );
      this.size += anchor.size;
      if (this.size > MAX_NODES) throw new Error(`its aliases expand to more than ${MAX_NODES} values`);
      this.targets.set(node, anchor.node);
      return anchor.value;
    }
    const before = this.size++;
    let value: unknown;
    if (isScalar(node)) value = String(node.value) === typedText(node) ? node.value : typedText(node);
    else if (isSeq(node)) value = node.items.map((item) => this.convert(item));
    else value = this.convertPairs(node.items);
    if (node.anchor) this.anchors.set(node.anchor, { node, value, size: this.size - before });
    return value;
  }

  private convertPairs(pairs: Pair[]): Record<string, unknown> {
    const own: Record<string, unknown> = Object.create(null);
    const merged: unknown[] = [];
    for (const { key, value } of pairs) {
      const name = isScalar(key) ? typedText(key) : String(key);
      if (name in own) this.complainAt((key as Node).range?.[0] ?? 0, `"${name}" is given twice`);
      if (name === '<<') merged.push(...[this.convert(value)].flat());
      else own[name] = this.convert(value);
    }
    return merged.length > 0 ? Object.assign(Object.create(null), ...merged.reverse(), own) : own;
  }

  resolve(node: unknown): unknown {
    return isAlias(node) ? this.targets.get(node) : node;
  }

  /** A mapping's pairs in the order typed, with those that it merges in. */
  pairsOf(node: unknown): { name: string; key: Node; value: unknown }[] {
    const map = this.resolve(node);
    if (!isMap(map)) return [];
    const own = map.items.map(({ key, value }) => ({
      name: isScalar(key) ? typedText(key) : String(key),
      key: key as Node,
      value: this.resolve(value),
    }));
    const merge = own.find(({ name }) => name === '<<')?.value;
    if (!merge) return own;
    const all = [...own, ...(isSeq(merge) ? merge.items : [merge]).flatMap((source) => this.pairsOf(source))];
    return all.filter(({ name }, at) => name !== '<<' && all.findIndex((pair) => pair.name === name) === at);
  }

  /** The node at a path, and the offset of its key, or of the nearest thing above it that exists. */
  private walk(path: Path): { node: unknown; offset: number } {
    let node = this.root;
    let offset = 0;
    for (const step of path) {
      const pair = isSeq(node) ? undefined : this.pairsOf(node).find(({ name }) => name === String(step));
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

  private complainAt(offset: number, cause: string): undefined {
    const line = this.lineOfOffset(offset);
    this.found.push({ line, text: `${this.shown}:${line}: ${cause}` });
  }

  complain(path: Path, cause: string): undefined {
    this.complainAt(this.walk(path).offset, path.length > 0 ? `${pathName(path)}: ${cause}` : cause);
  }

  private report(issue: z.core.$ZodIssue, base: Path): void {
    const path = [...base, ...issue.path];
    if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys) {
        const place = path.length > 0 ? ` in ${pathName(path)}` : '';
        this.complainAt(
          this.walk([...path, key]).offset,
          `unknown key "${key}"${place}${didYouMean(key, issue.message.split(' '))}`,
        );
      }
      return;
    }
    // Of a union's forms, the one whose outline fits has the useful complaints.
    const fits = (form: z.core.$ZodIssue[]): boolean =>
      form.every((inner) => inner.path.length > 0 || inner.code === 'unrecognized_keys');
    const fitting = issue.code === 'invalid_union' ? issue.errors.find(fits) : undefined;
    if (fitting) for (const inner of fitting) this.report(inner, path);
    else this.complain(path, issue.code === 'invalid_key' ? issue.issues[0].message : issue.message);
  }

  /** The value in a schema's shape, or undefined once its mistakes have been noted. */
  check<Schema extends z.ZodType>(schema: Schema, value: unknown, path: Path): z.output<Schema> | undefined {
    const { data, error } = schema.safeParse(value);
    for (const issue of error?.issues ?? []) this.report(issue, path);
    return data;
  }

  /** The top-level keys that are right, so that checks which rest on them can go on in spite of the others. */
  checkKeys<Schema extends z.ZodObject>(schema: Schema): Partial<z.output<Schema>> {
    const whole = this.check(schema, this.value ?? {}, []);
    if (whole || !isMap(this.root)) return whole ?? {};
    const given = this.value as Record<string, unknown>;
    const entries = Object.entries(schema.shape).map(([key, part]) => [key, part.safeParse(given[key]).data]);
    return Object.fromEntries(entries);
  }
}
