/** Similar work in an assignment. Opening the page compares the work as it stands. */
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { SimilarityReport } from '../../../model/similarity.ts';
import { SimilarityView } from '../../similarity/view.tsx';
import { type Answer, api, dataOf } from '../api.ts';
import { Loaded, useLoad } from '../loading.tsx';
import { addressOf, type PageProps } from '../page.ts';

const POLL_MS = 500;
const FAILED = 'The comparison failed. Whoever runs the server can find the cause in its log.';

type Progress = Answer<'get', '/api/assignments/{id}/similarity'>;

async function textOf(path: string): Promise<string | undefined> {
  const [, id, name] = /^submission (\d+)\/(.*)$/s.exec(path) ?? [];
  const { files } = await dataOf(api.GET('/api/submissions/{id}', { params: { path: { id } } }));
  return files.find((file) => file.name === name)?.text;
}

export function SimilarPage({ id }: PageProps): VNode {
  const [progress, setProgress] = useState<Progress>();
  const [isUnderWay, setUnderWay] = useState(true);
  const isOpen = useRef(true);
  useEffect(
    () => () => {
      isOpen.current = false;
    },
    [],
  );
  const compare = async (): Promise<SimilarityReport | null | undefined> => {
    setUnderWay(true);
    const params = { path: { id } };
    let now: Progress | undefined;
    while (isOpen.current) {
      // A server that has started afresh knows of no comparison.
      const isStarted: boolean = now !== undefined && now.status !== 'none';
      now = isStarted
        ? await dataOf(api.GET('/api/assignments/{id}/similarity', { params }))
        : await dataOf(api.POST('/api/assignments/{id}/similarity', { params }));
      setProgress(now);
      if (now.status === 'failed') throw new Error(FAILED);
      if (now.status === 'done') return dataOf(api.GET('/api/assignments/{id}/similarity.json', { params }));
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  };
  const load = useLoad(() => compare().finally(() => setUnderWay(false)));
  return (
    <>
      <h1>Similar work{progress && ` in ${progress.title}`}</h1>
      <a href={addressOf('grades', id)}>Back to the grid</a>
      {isUnderWay ? (
        <p class="card" role="status">
          {progress?.status === 'queued' ? 'The comparison is waiting for its turn.' : 'The work is being compared.'}{' '}
          You can leave this page and come back.
          <progress aria-label="Comparing" />
        </p>
      ) : (
        <Loaded load={load}>{(report) => report && <SimilarityView report={report} textOf={textOf} />}</Loaded>
      )}
    </>
  );
}
