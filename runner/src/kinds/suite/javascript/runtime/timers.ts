/** The fake timers that `jest` and `vi` both have, from the library that both use. */
import { type Clock, install } from '@sinonjs/fake-timers';

const FAKED = [
  'setTimeout',
  'clearTimeout',
  'setInterval',
  'clearInterval',
  'setImmediate',
  'clearImmediate',
  'Date',
  'performance',
] as const;

let clock: Clock | undefined;

function faked(): Clock {
  if (!clock) throw new Error('The timers are real: call useFakeTimers() first.');
  return clock;
}

function useRealTimers(): void {
  clock?.uninstall();
  clock = undefined;
}

export const TIMERS: Record<string, (value: number) => unknown> = {
  useFakeTimers(options: unknown) {
    useRealTimers();
    clock = install({ now: Object(options).now ?? Date.now(), toFake: [...FAKED] });
    return this;
  },
  useRealTimers,
  setSystemTime(time) {
    clock ??= install({ toFake: ['Date'] });
    clock.setSystemTime(time);
  },
  advanceTimersByTime: (ms) => faked().tick(ms),
  advanceTimersByTimeAsync: (ms) => faked().tickAsync(ms),
  advanceTimersToNextTimer: () => faked().next(),
  runAllTimers: () => faked().runAll(),
  runAllTimersAsync: () => faked().runAllAsync(),
  runOnlyPendingTimers: () => faked().runToLast(),
  runOnlyPendingTimersAsync: () => faked().runToLastAsync(),
  clearAllTimers: () => clock?.reset(),
  getTimerCount: () => faked().countTimers(),
};
