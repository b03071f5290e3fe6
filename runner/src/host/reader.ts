import type { Reader } from '../model/authoring.ts';
import { type Bounds, Invalid } from './bounds.ts';

const INTEGER = /^(0|-?[1-9]\d*)$/;
const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;

export class StrictReader implements Reader {
  private readonly text: string;
  private readonly bounds: Bounds;
  private at = 0;
  /** Where the last thing that was asked for starts. */
  private mark = 0;

  constructor(text: string, bounds: Bounds) {
    this.text = text;
    this.bounds = bounds;
  }

  /** The place of the last thing read, for a complaint. */
  place(): string {
    const before = this.text.slice(0, this.mark);
    return `line ${before.split('\n').length}, column ${this.mark - before.lastIndexOf('\n')}`;
  }

  private refuse(expected: string): never {
    const rest = this.text.slice(this.mark, this.mark + 30);
    const names: Record<string, string> = { '': 'the end of the input', ' ': 'a space', '\n': 'the end of the line' };
    throw new Invalid(`expected ${expected}, got ${names[rest.slice(0, 1)] ?? JSON.stringify(rest.split(/[ \n]/)[0])}`);
  }

  private token(expected: string, pattern?: RegExp): string {
    this.mark = this.at;
    for (let code = this.text.charCodeAt(this.at); code !== 32 && code !== 10 && this.at < this.text.length; ) {
      code = this.text.charCodeAt(++this.at);
    }
    const token = this.text.slice(this.mark, this.at);
    return token !== '' && (!pattern || pattern.test(token)) ? token : this.refuse(expected);
  }

  int(name: string, min: number, max: number): number;
  int(name: string, min: bigint, max: bigint): bigint;
  int(name: string, min: number | bigint, max: number | bigint): number | bigint {
    const token = this.token(`${name}, a whole number`, INTEGER);
    const wantsBigInt = typeof min === 'bigint' || typeof max === 'bigint';
    const value = this.bounds.int(name, wantsBigInt || token.length > 15 ? BigInt(token) : Number(token), min, max);
    return wantsBigInt ? value : Number(value);
  }

  ints(name: string, count: number, min: number, max: number): number[] {
    return Array.from({ length: count }, (_, index) => {
      if (index > 0) this.space();
      return this.int(name, min, max);
    });
  }

  float(name: string, min: number, max: number): number {
    return this.bounds.float(name, Number(this.token(`${name}, a decimal number`, DECIMAL)), min, max);
  }

  word(name: string, pattern?: RegExp): string {
    return this.token(pattern ? `${name}, matching ${pattern}` : name, pattern && whole(pattern));
  }

  line(name: string, pattern?: RegExp): string {
    this.mark = this.at;
    if (this.atEnd()) this.refuse(name);
    const end = this.text.indexOf('\n', this.at);
    const line = this.text.slice(this.at, end < 0 ? undefined : end);
    if (pattern && !whole(pattern).test(line)) this.refuse(`${name}, matching ${pattern}`);
    this.at += line.length + 1;
    return line;
  }

  space(): void {
    this.mark = this.at;
    if (this.text[this.at++] !== ' ') this.refuse('a space');
  }

  /** A file's last line may lack its line end, as many editors save it. */
  newline(): void {
    this.mark = this.at;
    const lacksOnlyThis = this.at === this.text.length && !this.text.endsWith('\n');
    if (this.text[this.at++] !== '\n' && !lacksOnlyThis) this.refuse('the end of the line');
  }

  atEnd(): boolean {
    return this.at >= this.text.length;
  }

  finish(): void {
    this.mark = this.at;
    if (!this.atEnd()) this.refuse('the end of the input');
  }
}

function whole(pattern: RegExp): RegExp {
  return new RegExp(`^(?:${pattern.source})$`, pattern.flags.replace(/[gym]/g, ''));
}
