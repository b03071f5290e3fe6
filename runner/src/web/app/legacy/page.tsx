import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { attempt } from '../notice.tsx';
import type { Page, PageProps } from '../page.ts';
import type { Visit } from './view.ts';

/** A page that draws itself into an element. */
export function drawn(draw: (visit: Visit) => unknown): Page {
  return ({ id, user, reloadUser }: PageProps): VNode => {
    const [root, [round, setRound]] = [useRef<HTMLDivElement>(null), useState(0)];
    useEffect(() => {
      const refresh = async (): Promise<void> => {
        await reloadUser();
        setRound(round + 1);
      };
      void attempt(() => draw({ root: root.current as HTMLElement, id, user, refresh }));
    }, [round]);
    return <div key={round} ref={root} />;
  };
}
