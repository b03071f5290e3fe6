import '../../components/visible-text.ts';
import { render } from 'preact';
import { SimilarityView } from '../../similarity/view.tsx';
import type { PackedSimilarity } from '../packed.ts';
import { unpack } from './unpack.ts';

void unpack<PackedSimilarity>('report').then(({ report, paths }) => {
  const textOf = async (path: string): Promise<string | undefined> =>
    (await unpack<string | null>(`source-${paths.indexOf(path)}`)) ?? undefined;
  render(<SimilarityView report={report} textOf={textOf} />, document.getElementById('view') as HTMLElement);
});
