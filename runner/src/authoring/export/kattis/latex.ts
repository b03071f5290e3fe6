/** Markdown as the LaTeX that the format's statements are written in. */
import MarkdownIt from 'markdown-it';
import { MATH } from '../../../model/math.ts';

const markdown = new MarkdownIt();
markdown.inline.ruler.before('escape', 'math', (state, silent) => {
  const [whole] = (state.src[state.pos] === '$' && MATH.exec(state.src.slice(state.pos, state.posMax))) || [];
  if (!whole) return false;
  if (!silent) state.push('math', '', 0).content = whole;
  state.pos += whole.length;
  return true;
});

type Token = ReturnType<typeof markdown.parse>[number];

const NAMED: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '[': '{[}',
  ']': '{]}',
};

export function escapeLatex(text: string): string {
  return text.replace(/[\\~^[\]#$%&_{}]/g, (sign) => NAMED[sign] ?? `\\${sign}`).replace(/-(?=-)/g, '-{}');
}

const FIXED: Record<string, string> = {
  heading_close: '}\n\n',
  paragraph_close: '\n\n',
  bullet_list_open: '\\begin{itemize}\n',
  bullet_list_close: '\\end{itemize}\n\n',
  ordered_list_open: '\\begin{enumerate}\n',
  ordered_list_close: '\\end{enumerate}\n\n',
  list_item_open: '\\item ',
  blockquote_open: '\\begin{quote}\n',
  blockquote_close: '\\end{quote}\n\n',
  table_close: '\\end{tabular}\n\n',
  tr_close: ' \\\\ \\hline\n',
  strong_open: '\\textbf{',
  em_open: '\\emph{',
  s_open: '\\sout{',
  strong_close: '}',
  em_close: '}',
  s_close: '}',
  softbreak: '\n',
  hardbreak: '\\\\\n',
  hr: '\\bigskip\n\n',
};

/** Gives the name that a linked picture has beside the statement, or undefined if it cannot be shown. */
export type PictureFinder = (link: string) => string | undefined;

function latexOfToken(tokens: Token[], at: number, pictureOf: PictureFinder): string {
  const token = tokens[at];
  const { type, content } = token;
  switch (type) {
    case 'inline':
      return latexOfTokens(token.children ?? [], pictureOf);
    case 'math':
      return content;
    case 'code_inline':
      return `\\texttt{${escapeLatex(content)}}`;
    case 'fence':
    case 'code_block':
      return `\\begin{verbatim}\n${content.replaceAll('\\end{verbatim}', '\\end {verbatim}')}\\end{verbatim}\n\n`;
    case 'heading_open':
      return token.tag <= 'h2' ? '\\section*{' : '\\subsection*{';
    case 'table_open': {
      const rest = tokens.slice(at).map((other) => other.type);
      const headings = rest.slice(0, rest.indexOf('tr_close')).filter((other) => other === 'th_open');
      return `\\begin{tabular}{|${'l|'.repeat(headings.length)}}\n\\hline\n`;
    }
    case 'th_open':
    case 'td_open':
      return tokens[at - 1].type === 'tr_open' ? '' : ' & ';
    case 'link_close': {
      const link = tokens.slice(0, at).findLast((other) => other.type === 'link_open');
      return link?.markup ? '' : ` (\\texttt{${escapeLatex(String(link?.attrGet('href')))}})`;
    }
    case 'image': {
      const name = pictureOf(markdown.normalizeLinkText(String(token.attrGet('src'))));
      return name ? `\\includegraphics[width=0.6\\textwidth]{${name}}` : escapeLatex(content);
    }
    default:
      return FIXED[type] ?? escapeLatex(content);
  }
}

function latexOfTokens(tokens: Token[], pictureOf: PictureFinder): string {
  return tokens.map((_token, at) => latexOfToken(tokens, at, pictureOf)).join('');
}

/** A heading of the first level at its start is the problem's name. */
export function latexOf(text: string, pictureOf: PictureFinder): { title?: string; body: string } {
  const tokens = markdown.parse(text, {});
  if (tokens[0]?.tag !== 'h1') return { body: latexOfTokens(tokens, pictureOf) };
  const title = tokens[1].children?.map(({ content }) => content).join('');
  return { title, body: latexOfTokens(tokens.slice(3), pictureOf) };
}
