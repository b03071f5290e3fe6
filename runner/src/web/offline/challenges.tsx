import type { VNode } from 'preact';
import type { Report } from '../../model/report.ts';
import { CHALLENGES_HEADING, challengeGroups } from '../../reporters/challenges.ts';
import { Evidence } from '../components/evidence.tsx';

/** The accepted solutions that fail on a generated input, where the class was challenged. */
export function Challenges({ report }: { report: Report }): VNode | null {
  return report.challengeNotes ? (
    <section class="card">
      <h2>{CHALLENGES_HEADING}</h2>
      {challengeGroups(report).map(({ title, shown }) =>
        shown ? (
          <details>
            <summary>{title}</summary>
            <Evidence item={shown} />
          </details>
        ) : (
          <p>{title}</p>
        ),
      )}
      {report.challengeNotes.map((note) => (
        <p class="quiet">{note}</p>
      ))}
    </section>
  ) : null;
}
