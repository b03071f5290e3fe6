/** The page of `umpire similar`. Each source is packed once, and unpacked only when a pair is opened. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SimilarityReport } from '../../model/similarity.ts';
import { INSTALL_DIR } from '../../storage/install.ts';
import type { PackedSimilarity } from './packed.ts';
import { PAGE_END, packed, pageStart } from './page.tsx';

const TITLE = 'Similar work';

export function* similarityHtml(
  report: SimilarityReport,
  textOf: (path: string) => string | undefined,
): Generator<string> {
  const [script, style] = ['js', 'css'].map((extension) =>
    readFileSync(join(INSTALL_DIR, `runner/dist/similarity-page.${extension}`), 'utf8'),
  );
  const regions = report.pairs.flatMap((pair) => [...pair.regions, ...pair.oddities]);
  const paths = [...new Set(regions.flatMap(({ a, b }) => [a.path, b.path]))];
  yield `${pageStart(TITLE, script, style)}<main><h1>${TITLE}</h1><noscript>This page needs JavaScript.</noscript><div id="view"></div></main>\n`;
  for (const [at, path] of paths.entries()) yield packed(`source-${at}`, textOf(path) ?? null);
  yield `${packed('report', { report, paths } satisfies PackedSimilarity)}<script>${script}</script>${PAGE_END}`;
}
