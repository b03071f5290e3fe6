import { useEffect, useState } from 'preact/hooks';
import { api, dataOf, isOutage } from '../api.ts';
import type { Load } from '../loading.tsx';
import type { SubmissionView } from './shapes.ts';

const PAUSE_MS = 100;
const SEARCH_PAUSE_MS = 1500;
const RETRY_MS = 2000;

export interface Following extends Load<SubmissionView> {
  /** The server does not answer, and is being asked again. */
  isCutOff?: boolean;
}

/** Follows a submission or a trial case by case, until it is done and any counterexample has come. */
export function useSubmission(id: number | string): Following {
  const [state, setState] = useState<Omit<Following, 'reload'>>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const follow = async (): Promise<void> => {
      for (let seen: number | undefined; !signal.aborted; ) {
        let pause = PAUSE_MS;
        try {
          const params = { path: { id: String(id) }, query: { seen } };
          const data = await dataOf(api.GET('/api/submissions/{id}', { params, signal }));
          setState({ data });
          if (data.status === 'done' && !data.searching) return;
          if (data.searching) pause = SEARCH_PAUSE_MS;
          seen = data.progress?.cases.length ?? -1;
        } catch (error) {
          if (signal.aborted) return;
          // The submission is on the server's disk, so it is enough to ask again later.
          const isCutOff = isOutage(error);
          setState(({ data }) => (isCutOff ? { data, isCutOff } : { data, error }));
          if (!isCutOff) return;
          [seen, pause] = [undefined, RETRY_MS];
        }
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    };
    void follow();
    return () => leaving.abort();
  }, [id, round]);
  return { ...state, reload: async () => setRound(round + 1) };
}
