/** The files of a problem as students get it, gathered before any is written. */
import { Document, Scalar, visit } from 'yaml';
import type { Data } from '../../storage/data.ts';

export interface Handout {
  /** By their paths in the problem's folder. */
  files: Map<string, Data>;
  /** What the teacher should know before giving it out. */
  notes: string[];
}

/** Quotes all but plain words, so that every text is read back as it is. */
export function yamlOf(value: unknown): Buffer {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value !== 'string' || /^[A-Za-z][\w./-]*$/.test(node.value)) return;
      const isBlock = /^(?:[^\s#\p{C}][^\p{C}\p{Zl}\p{Zp}]*\n){2,}$/u.test(node.value);
      node.type = isBlock ? Scalar.BLOCK_LITERAL : Scalar.QUOTE_DOUBLE;
    },
  });
  return Buffer.from(document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }));
}
