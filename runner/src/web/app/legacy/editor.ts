import { indentWithTab } from '@codemirror/commands';
import {
  HighlightStyle,
  indentUnit,
  StreamLanguage,
  type StreamParser,
  syntaxHighlighting,
} from '@codemirror/language';
import { c, cpp, csharp, java, kotlin } from '@codemirror/legacy-modes/mode/clike';
import { go } from '@codemirror/legacy-modes/mode/go';
import { javascript, typescript } from '@codemirror/legacy-modes/mode/javascript';
import { python } from '@codemirror/legacy-modes/mode/python';
import { rust } from '@codemirror/legacy-modes/mode/rust';
import { swift } from '@codemirror/legacy-modes/mode/swift';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';

const MODES: Record<string, StreamParser<unknown>> = {
  c,
  cpp,
  csharp,
  go,
  java,
  javascript,
  kotlin,
  pypy: python,
  python,
  rust,
  swift,
  typescript,
};
const NONCE = document.currentScript?.nonce ?? '';

/** The editor uses the same CSS classes as other views of a source, so it follows the light and dark themes. */
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.atom], class: 'hljs-keyword' },
  { tag: tags.string, class: 'hljs-string' },
  { tag: [tags.number, tags.meta], class: 'hljs-number' },
  { tag: [tags.typeName, tags.standard(tags.variableName)], class: 'hljs-type' },
  { tag: tags.definition(tags.variableName), class: 'hljs-title' },
  { tag: tags.comment, class: 'hljs-comment' },
]);

export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement) {
    this.view = new EditorView({ parent, extensions: EditorView.cspNonce.of(NONCE) });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Replaces the whole text in one edit, which the student can undo. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  open(language: string, doc: string, onChange: (text: string) => void): void {
    const extensions = [
      basicSetup,
      keymap.of([indentWithTab]),
      indentUnit.of('    '),
      syntaxHighlighting(COLOURS),
      language in MODES ? StreamLanguage.define(MODES[language]) : [],
      EditorView.cspNonce.of(NONCE),
      EditorView.contentAttributes.of({ 'aria-label': 'Source code' }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange(this.text)),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
  }
}
