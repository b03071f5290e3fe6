/** The little LaTeX that most Kattis and Polygon statements use, as Markdown. Any other command stays as it was typed. */
import { withoutOlymp } from '../problems/foreign/polygon/olymp.ts';

const MATH = /(\$\$[\s\S]+?\$\$|(?<!\\)\$[^$]+\$)/;

const PROSE: [RegExp, string][] = [
  [/\\problemname\{([^{}]*)\}/g, '# $1\n'],
  [/\\(?:sub)*section\*?\{([^{}]*)\}/g, '\n## $1\n'],
  [/\\(?:emph|textit)\{([^{}]*)\}/g, '*$1*'],
  [/\\textbf\{([^{}]*)\}/g, '**$1**'],
  [/``([^`]*?)''/g, '“$1”'],
  [/\\texttt\{([^{}]*)\}/g, '`$1`'],
  [/\\includegraphics(?:\[[^\]]*\])?\{([^{}]*)\}/g, '![]($1)'],
  [/\\item\b/g, '-'],
  [/\\(?:begin|end)\{(?:itemize|enumerate|center|figure|tabular)\}.*|\\(?:noindent|centering|hline)\b/g, ''],
  [/\\\\/g, '  '],
  [/~/g, '\u00a0'],
];

export function markdownOfTex(tex: string): string {
  return (
    withoutOlymp(tex)
      // Comments are the author's own, and may give the solution away.
      .replace(/\\begin\{comment\}[\s\S]*?\\end\{comment\}|\\iffalse\b[\s\S]*?\\fi\b/g, '')
      .replace(/(\\[\s\S])|%.*(?:\r?\n)?/g, '$1')
      .replace(/^[ \t]+/gm, '')
      .replace(/\\\(\s*([\s\S]+?)\s*\\\)/g, '$$$1$$')
      .replace(/(?<!\\)\\\[([\s\S]+?)\\\]/g, '$$$$$1$$$$')
      .split(MATH)
      .map((piece, at) => (at % 2 ? piece : PROSE.reduce((text, [from, to]) => text.replace(from, to), piece)))
      .join('')
  );
}
