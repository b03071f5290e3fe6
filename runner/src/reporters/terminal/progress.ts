import { clipped, IS_LIVE, paint, terminalWidth } from './style.ts';

const REDRAW_MS = 100;
const BAR_WIDTH = 20;
const CLEAR_LINE = '\r\x1b[2K';

/** One line that is redrawn in place on a terminal, and is absent anywhere else. */
export class StatusLine {
  private readonly timer?: NodeJS.Timeout;
  private drawn = false;

  constructor(text: () => string) {
    if (!IS_LIVE) return;
    this.timer = setInterval(() => {
      process.stdout.write(CLEAR_LINE + paint.dim(clipped(text(), terminalWidth() - 1)));
      this.drawn = true;
    }, REDRAW_MS).unref();
    process.once('exit', () => this.clear());
  }

  clear(): void {
    if (this.drawn) process.stdout.write(CLEAR_LINE);
    this.drawn = false;
  }

  stop(): void {
    clearInterval(this.timer);
    this.clear();
  }
}

export function bar(share: number): string {
  const filled = Math.round(share * BAR_WIDTH);
  return `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${Math.floor(share * 100)}%`;
}

export function roughTime(ms: number): string {
  return ms < 90_000 ? `${Math.ceil(ms / 1000)} s` : `${Math.round(ms / 60_000)} min`;
}
