import type { Observer } from '../../model/events.ts';
import type { Result } from '../../model/report.ts';
import { entryPath, inertLine, scoreText } from '../text.ts';
import { bar, roughTime, StatusLine } from './progress.ts';
import { IS_LIVE } from './style.ts';
import { uptimeMs } from './uptime.ts';

/** The time left is estimated only after this long, because the pace at the start is misleading. */
const ESTIMATE_AFTER_MS = 2000;

/** A progress bar on a terminal. Anywhere else, a plain line as each solution is judged. */
export class LiveProgress implements Observer {
  private readonly line = new StatusLine(() => this.status());
  private readonly startedAt = uptimeMs();
  private totals = { submissions: 0, steps: 1 };
  private steps = 0;
  private paidSteps = 0;
  private done = 0;

  started(totals: { submissions: number; steps: number }): void {
    this.totals = totals;
  }

  advanced(steps: number, free = false): void {
    this.steps += steps;
    if (!free) this.paidSteps += steps;
  }

  judged(result: Result): void {
    this.done++;
    if (IS_LIVE || this.totals.submissions === 1) return;
    process.stdout.write(
      `[${this.done}/${this.totals.submissions}] ${result.verdict} ${scoreText(result)} ${inertLine(entryPath(result))}\n`,
    );
  }

  private status(): string {
    const elapsed = uptimeMs() - this.startedAt;
    const left =
      elapsed > ESTIMATE_AFTER_MS && this.paidSteps > 0
        ? `, about ${roughTime((elapsed * (this.totals.steps - this.steps)) / this.steps)} left`
        : '';
    return `${bar(Math.min(1, this.steps / this.totals.steps))}  ${this.done} of ${this.totals.submissions} judged${left}`;
  }

  stop(): void {
    this.line.stop();
  }
}
