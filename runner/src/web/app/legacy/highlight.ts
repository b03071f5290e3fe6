import hljs from 'highlight.js/lib/core';
import cpp from 'highlight.js/lib/languages/cpp';
import csharp from 'highlight.js/lib/languages/csharp';
import go from 'highlight.js/lib/languages/go';
import java from 'highlight.js/lib/languages/java';
import kotlin from 'highlight.js/lib/languages/kotlin';
import python from 'highlight.js/lib/languages/python';
import rust from 'highlight.js/lib/languages/rust';
import swift from 'highlight.js/lib/languages/swift';
import typescript from 'highlight.js/lib/languages/typescript';
import { visible } from '../../../reporters/text.ts';
import { html, Markup } from './markup.ts';

/** Highlighting a longer source would freeze the page. */
const MAX_CHARACTERS = 100_000;

const GRAMMARS = {
  c: cpp,
  cpp,
  csharp,
  go,
  java,
  javascript: typescript,
  kotlin,
  pypy: python,
  python,
  rust,
  swift,
  typescript,
};
for (const [id, grammar] of Object.entries(GRAMMARS)) hljs.registerLanguage(id, grammar);

export function highlighter(language: string): (text: string) => Markup {
  return (text) =>
    language in GRAMMARS && text.length <= MAX_CHARACTERS
      ? new Markup(hljs.highlight(visible(text), { language }).value)
      : html`${text}`;
}
