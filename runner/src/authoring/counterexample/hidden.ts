/** What a counterexample must not give away. */
import { type Given, leavesOf } from '../../model/case.ts';
import { type Content, isContent, type PreparedProblem } from '../../model/prepared.ts';
import { isVisible } from '../../model/redact.ts';
import type { Cache } from '../../storage/cache.ts';
import { opened } from '../../storage/content.ts';
import { type Data, piecesOf } from '../../storage/data.ts';
import { hashOf } from '../../storage/hash.ts';

/** No larger input is ever shown. */
export const MAX_SHOWN_BYTES = 65_536;

const SPACE = /[\t-\r ]+/g;

function withoutSpace(data: Data): string {
  let text = '';
  for (const piece of piecesOf(data)) {
    text += piece.toString('latin1').replace(SPACE, '');
    if (text.length > MAX_SHOWN_BYTES) break;
  }
  return text.slice(0, MAX_SHOWN_BYTES + 1);
}

function fingerprint({ input, arguments: words = [], files = {} }: Given<Data>): string {
  const texts = Object.keys(files).map((name) => withoutSpace(files[name]));
  return hashOf(withoutSpace(input), words.join('').replace(SPACE, ''), texts.sort());
}

export class HiddenInputs {
  private readonly fingerprints = new Set<string>();
  private readonly publicFiles = new Set<string>();
  private readonly publicArguments = new Set([hashOf([])]);

  constructor(cache: Cache, { groups }: PreparedProblem) {
    for (const group of groups)
      for (const item of group.cases) {
        if (isVisible(item, group.public)) {
          for (const { hash } of leavesOf<Content>(item.given.files, isContent)) this.publicFiles.add(hash);
          this.publicArguments.add(hashOf(item.given.arguments ?? []));
          continue;
        }
        const given = opened(cache, item.given);
        this.fingerprints.add(fingerprint(given));
        if (given.input.length > 0) this.fingerprints.add(fingerprint({ input: given.input }));
      }
  }

  /** Whether it is all that a hidden case gives, or just its standard input, apart from white space. */
  has(given: Given<Data>): boolean {
    return this.fingerprints.has(fingerprint(given));
  }

  /** A fresh input also keeps that case's arguments, unless the generator makes its own. */
  arePublic(words: string[] = []): boolean {
    return this.publicArguments.has(hashOf(words));
  }

  /** A fresh input keeps the files of the case that it is modelled on, so they must be known to students already. */
  areKnown(files: Record<string, Content> = {}): boolean {
    return Object.values(files).every(({ hash }) => this.publicFiles.has(hash));
  }
}
