/** A problem's Markdown statement as HTML, with its mathematics as MathML. Raw HTML in it stays text. */
import { extname, join, resolve } from 'node:path';
import MarkdownIt from 'markdown-it';
import temml from 'temml';
import { withConstants } from '../model/constants.ts';
import { MB } from '../model/limits.ts';
import { MATH } from '../model/math.ts';
import { statementFiles } from '../problems/statements.ts';
import { isFile, isWithin, readRegularFile } from '../storage/files.ts';
import { decodeText } from '../storage/text.ts';
import { markdownOfTex } from './tex.ts';

const IMAGE_TYPES: Record<string, string> = {
  '.png': 'png',
  '.jpg': 'jpeg',
  '.jpeg': 'jpeg',
  '.gif': 'gif',
  '.webp': 'webp',
  '.svg': 'svg+xml',
};

const markdown = new MarkdownIt();
markdown.inline.ruler.before('escape', 'math', (state, silent) => {
  const [whole, block, inline] =
    (state.src[state.pos] === '$' && MATH.exec(state.src.slice(state.pos, state.posMax))) || [];
  if (!whole) return false;
  if (!silent)
    state.push('html_inline', '', 0).content = temml.renderToString(block ?? inline, {
      displayMode: block !== undefined,
      throwOnError: false,
    });
  state.pos += whole.length;
  return true;
});

// No route serves a problem's files, so the pictures that a statement shows go into it.
markdown.renderer.rules.image = (tokens, at, _options, env) => {
  const { dir } = env as { dir: string };
  const path = resolve(dir, markdown.normalizeLinkText(String(tokens[at].attrGet('src'))));
  const [type, alt] = [IMAGE_TYPES[extname(path).toLowerCase()], markdown.utils.escapeHtml(tokens[at].content)];
  if (!type || !isWithin(path, dir) || !isFile(path)) return alt;
  return `<img alt="${alt}" src="data:image/${type};base64,${readRegularFile(path, 8 * MB).toString('base64')}">`;
};

function render(dir: string, name: string, constants: Record<string, string> = {}): string {
  const typed = decodeText(readRegularFile(join(dir, name), MB));
  const text = withConstants(typed.replace(/\\constant\{([\w.]+)\}/g, '{{$1}}'), constants);
  // The content security policy allows no style attribute.
  return markdown.render(name.endsWith('.tex') ? markdownOfTex(text) : text, { dir }).replace(/ style="[^"]*"/g, '');
}

/** The statements by language code. */
export function statementsOf(problemDir: string, constants?: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    statementFiles(problemDir).map(({ language, dir, name }) => [language, render(dir, name, constants)]),
  );
}
