/** The commands of olymp.sty, in which Polygon writes statements. Its examples are the samples, which are shown anyway. */
const OLYMP: [RegExp, string][] = [
  [/\\begin\{problem\}\{(.*?)\}(?:\{[^{}]*\}){4}/g, '\\problemname{$1}'],
  [/\\Examples?\b|\\begin\{example\}[\s\S]*?\\end\{example\}|\\end\{problem\}/g, ''],
  [/\\(Input|Output)File\b/g, '\\section*{$1}'],
  [/\\(Interaction|Scoring|Notes?|Explanations?)\b/g, '\\section*{$1}'],
  [/\\t\{/g, '\\texttt{'],
];

/** A Polygon statement with the commands of a Kattis one. Any other stays as it is. */
export function withoutOlymp(tex: string): string {
  return tex.includes('\\begin{problem}{') ? OLYMP.reduce((text, [from, to]) => text.replace(from, to), tex) : tex;
}
