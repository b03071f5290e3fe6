import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../model/errors.ts';
import { sentence } from './notice.tsx';

export interface Load<Data> {
  /** The last that came. It stays while newer data is awaited. */
  data?: Data;
  error?: unknown;
  reload(): Promise<void>;
}

/** Loads at first, and again whenever `inputs` change. An answer that a newer request has overtaken is dropped. */
export function useLoad<Data>(load: () => Promise<Data>, inputs: unknown[] = []): Load<Data> {
  const [state, setState] = useState<Omit<Load<Data>, 'reload'>>({});
  const requests = useRef(0);
  const reload = async (): Promise<void> => {
    const own = ++requests.current;
    const outcome = await load().then(
      (data) => ({ data, error: undefined }),
      (error: unknown) => ({ error }),
    );
    if (own === requests.current) setState((before) => ({ ...before, ...outcome }));
  };
  useEffect(() => void reload(), inputs);
  return { ...state, reload };
}

/** Shows what was loaded, under the reason and a way on if the last request failed. */
export function Loaded<Data>({ load, children }: { load: Load<Data>; children(data: Data): ComponentChildren }): VNode {
  const { data, error, reload } = load;
  return (
    <>
      {error !== undefined && (
        <p class="card" role="alert">
          {sentence(messageOf(error))}{' '}
          <button type="button" onClick={reload}>
            Try again
          </button>
        </p>
      )}
      {data !== undefined ? children(data) : error === undefined && <p class="quiet">Loading…</p>}
    </>
  );
}
