/** The little LaTeX that most Kattis and Polygon statements use, as Markdown. Any other command stays as it was typed. */
const MATH = /(\$\$[\s\S]+?\$\$|(?<!\\)\$[^$]+\$)/;

/** The headings of olymp.sty, which Polygon uses. Its examples are the samples, which the page shows anyway. */
const OLYMP: [RegExp, string][] = [
  [/\\begin\{problem\}\{(.*?)\}(?:\{[^{}]*\}){4}/g, '# $1\n'],
  [/\\Examples?\b|\\begin\{example\}[\s\S]*?\\end\{example\}|\\end\{problem\}/g, ''],
  [/\\(Input|Output)File\b/g, '\n## $1\n'],
  [/\\(Interaction|Scoring|Notes?|Explanations?)\b/g, '\n## $1\n'],
  [/\\t\{/g, '\\texttt{'],
];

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
  const olymp = tex.includes('\\begin{problem}{') ? OLYMP : [];
  return (
    olymp
      .reduce((text, [from, to]) => text.replace(from, to), tex)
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
