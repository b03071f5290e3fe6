import type { VNode } from 'preact';
import { VERDICT_NAMES, type Verdict } from '../../model/verdict.ts';

export function Badge({ verdict }: { verdict: Verdict }): VNode {
  return (
    <abbr class={`verdict ${verdict}`} title={VERDICT_NAMES[verdict]}>
      {verdict}
    </abbr>
  );
}
