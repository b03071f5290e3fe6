import { existsSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { ROOT, read } from '../support/umpire.ts';

const manual = readdirSync(`${ROOT}/docs`)
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const packaged = ['README.md', 'LICENSE', ...JSON.parse(read(ROOT, 'package.json')).files];
const tokensOf = (page) => new MarkdownIt().parse(read(ROOT, page), {});

function linksOf(page) {
  return tokensOf(page)
    .flatMap((token) => token.children ?? [])
    .map((token) => token.attrGet('href') ?? token.attrGet('src'))
    .filter((link) => link && !link.startsWith('https:'))
    .map((link) => {
      const [path, anchor] = link.split('#');
      return { page, anchor, path: path ? posix.join(posix.dirname(page), path) : page };
    });
}

function anchorsOf(page) {
  const tokens = tokensOf(page);
  return tokens
    .filter((_, at) => tokens[at - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
}

const links = ['README.md', ...manual].flatMap(linksOf);

test('every link of the manual leads to a file that the package has, and to a heading there', () => {
  const isPackaged = (path) => packaged.some((entry) => `${path}/`.startsWith(`${entry}/`));
  expect(links.filter(({ path }) => !existsSync(`${ROOT}/${path}`) || !isPackaged(path))).toEqual([]);
  expect(links.filter(({ path, anchor }) => anchor && !anchorsOf(path).includes(anchor))).toEqual([]);
});

test('the README links every page', () => {
  expect(linksOf('README.md').map(({ path }) => path)).toEqual(expect.arrayContaining(manual));
});
