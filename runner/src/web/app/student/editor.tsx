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
import { EditorState, Transaction } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { SourceFile } from '../../../model/submission.ts';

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

interface EditorProps {
  language: string;
  file: SourceFile;
  /** Without it, the file can only be read. */
  onChange?(text: string): void;
}

function stateOf({ language, file, onChange }: EditorProps, report: (text: string) => void): EditorState {
  const extensions = [
    basicSetup,
    keymap.of([indentWithTab]),
    indentUnit.of('    '),
    syntaxHighlighting(COLOURS),
    language in MODES ? StreamLanguage.define(MODES[language]) : [],
    onChange ? placeholder('Write your code here, or upload your files.') : EditorState.readOnly.of(true),
    EditorView.cspNonce.of(NONCE),
    EditorView.contentAttributes.of({ 'aria-label': 'Source code' }),
    EditorView.updateListener.of(({ transactions, state }) => {
      if (transactions.some((one) => one.docChanged && !one.annotation(Transaction.remote)))
        report(state.doc.toString());
    }),
  ];
  return EditorState.create({ doc: file.text, extensions });
}

/** Each file keeps its own cursor and undo history while another is shown. */
export function Editor(props: EditorProps): VNode {
  const { language, file } = props;
  const [parent, view, latest] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null), useRef(props)];
  const states = useRef(new Map<string, EditorState>()).current;
  const key = JSON.stringify([language, file.name, !props.onChange]);
  latest.current = props;
  useLayoutEffect(() => {
    const state = states.get(key) ?? stateOf(props, (text) => latest.current.onChange?.(text));
    const shown = new EditorView({ parent: parent.current as HTMLElement, state });
    view.current = shown;
    return () => {
      states.set(key, shown.state);
      shown.destroy();
    };
  }, [key]);
  useLayoutEffect(() => {
    const shown = view.current as EditorView;
    const { doc } = shown.state;
    if (doc.toString() !== file.text)
      shown.dispatch({
        changes: { from: 0, to: doc.length, insert: file.text },
        annotations: Transaction.remote.of(true),
      });
  }, [key, file.text]);
  return <div id="editor" ref={parent} />;
}
