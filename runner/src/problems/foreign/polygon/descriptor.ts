/** A Polygon package's problem.xml, with what has been found wrong with the package or left out of it. */
import { join } from 'node:path';
import type { Element } from '@xmldom/xmldom';
import { causeOf, InputError } from '../../../model/errors.ts';
import { MB } from '../../../model/limits.ts';
import { isFile, isWithin, readRegularFile, shownPath } from '../../../storage/files.ts';
import { requireInstalled } from '../../../storage/install.ts';
import { decodeText } from '../../../storage/text.ts';
import { polygonDescriptor } from '../detect.ts';
import { Remarks } from '../remarks.ts';

export type { Element };

/** The elements at a path such as `assets/checker/source`, by direct children only: a checker has a testset too. */
export function elementsAt(from: Element | undefined, path: string): Element[] {
  const childrenNamed = (parents: Element[], name: string): Element[] =>
    parents.flatMap(({ childNodes }) => [...childNodes].filter(({ nodeName }) => nodeName === name) as Element[]);
  return path.split('/').reduce(childrenNamed, from ? [from] : []);
}

/** An empty attribute counts as absent. */
export function attribute(element: Element | undefined, name: string): string | undefined {
  return element?.getAttribute(name) || undefined;
}

export function textAt(from: Element, path: string): string | undefined {
  return elementsAt(from, path)[0]?.textContent?.trim() || undefined;
}

function parse(path: string): Element {
  const { DOMParser }: typeof import('@xmldom/xmldom') = requireInstalled('@xmldom/xmldom');
  let fault: string | undefined;
  const parser = new DOMParser({
    onError(level, message, { locator }) {
      if (level === 'warning') return;
      fault = `${shownPath(path)}:${locator?.lineNumber || 1}: this is not well-formed XML: ${message}`;
      throw new InputError(fault);
    },
  });
  try {
    const text = decodeText(readRegularFile(path, 32 * MB)).trimStart();
    return parser.parseFromString(text, 'text/xml').documentElement as Element;
  } catch (error) {
    throw new InputError(fault ?? `${shownPath(path)}: ${causeOf(error)}`);
  }
}

export class Descriptor extends Remarks {
  readonly dir: string;
  readonly root: Element;
  private readonly path: string;

  constructor(dir: string) {
    super();
    this.dir = dir;
    this.path = join(dir, polygonDescriptor(dir) as string);
    this.root = parse(this.path);
  }

  all(path: string): Element[] {
    return elementsAt(this.root, path);
  }

  /** A path that leads out of the package is none of its files. */
  has(path: string | undefined): path is string {
    return path !== undefined && isWithin(join(this.dir, path), this.dir) && isFile(join(this.dir, path));
  }

  source(path: string): string {
    return readRegularFile(join(this.dir, path), 32 * MB).toString('latin1');
  }

  /** A number that is not negative, or undefined if there is no text. */
  number(at: Element, name: string, typed: string | undefined): number | undefined {
    if (typed === undefined) return undefined;
    if (/^\d+(\.\d*)?(e[-+]?\d+)?$/i.test(typed)) return Number(typed);
    return this.complain(at, `${name}: expected a number, got ${JSON.stringify(typed.slice(0, 40))}`);
  }

  complain(at: Element, cause: string): undefined {
    this.mistakes.push(`${shownPath(this.path)}:${at.lineNumber}: ${cause}`);
  }

  refuse(at: Element, feature: string): undefined {
    this.complain(at, `Umpire does not support ${feature}`);
  }
}
