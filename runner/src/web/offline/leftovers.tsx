import type { VNode } from 'preact';
import type { Report } from '../../model/report.ts';

/** Files that were not judged, each with the reason. */
export function Leftovers({ entries }: { entries: Report['ignored'] }): VNode {
  return (
    <ul>
      {entries.map(({ path, reason }) => (
        <li>
          <code>{path}</code>: {reason}
        </li>
      ))}
    </ul>
  );
}
