/** Lets each key spend up to `burst` at once, and earns one back every `everyMs`. */
export class RateLimit {
  private readonly burst: number;
  private readonly everyMs: number;
  /** When each key will have earned back all that it spent. */
  private readonly clearAt = new Map<string, number>();
  private sweepAtSize = 1000;

  constructor(burst: number, everyMs: number) {
    this.burst = burst;
    this.everyMs = everyMs;
  }

  /** Counts one request and returns 0. If the key is over its limit, returns the seconds that it must wait. */
  spend(key: string): number {
    const now = Date.now();
    const clearAt = Math.max(now, this.clearAt.get(key) ?? 0) + this.everyMs;
    const excessMs = clearAt - now - this.burst * this.everyMs;
    if (excessMs > 0.001) return Math.ceil(excessMs / 1000);
    this.clearAt.set(key, clearAt);
    if (this.clearAt.size >= this.sweepAtSize) {
      for (const [other, at] of this.clearAt) if (at <= now) this.clearAt.delete(other);
      this.sweepAtSize = Math.max(1000, 2 * this.clearAt.size);
    }
    return 0;
  }

  refund(key: string): void {
    this.clearAt.set(key, (this.clearAt.get(key) ?? 0) - this.everyMs);
  }
}
