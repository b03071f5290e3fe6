/** Which of a solution's functions call which. */
import { memo } from '../../storage/memo.ts';
import type { OwnFunction, Place } from '../outline.ts';
import { TooComplex } from '../tree.ts';

const MAX_STEPS = 5_000_000;

export class CallGraph {
  private readonly calls = new Map<OwnFunction, { callee: OwnFunction; place: Place }[]>();
  private steps = 0;

  add(caller: OwnFunction, callee: OwnFunction, place: Place): void {
    memo(this.calls, caller, () => []).push({ callee, place });
  }

  /** These functions, and all that they lead to. */
  reachedFrom(starts: OwnFunction[], onlySure: boolean): Set<OwnFunction> {
    const reached = new Set(starts);
    for (const caller of reached)
      for (const { callee, place } of this.calls.get(caller) ?? []) {
        if (++this.steps > MAX_STEPS) throw new TooComplex('its calls take too long to follow');
        if (place.isSure || !onlySure) reached.add(callee);
      }
    return reached;
  }

  /** The calls that can lead back to the function that makes them. */
  recursiveCalls(): Place[] {
    const [surely, possibly] = [true, false].map((onlySure) => {
      const known = new Map<OwnFunction, Set<OwnFunction>>();
      return (from: OwnFunction, to: OwnFunction): boolean =>
        memo(known, from, () => this.reachedFrom([from], onlySure)).has(to);
    });
    return [...this.calls].flatMap(([caller, calls]) =>
      calls
        .filter(({ callee }) => possibly(callee, caller))
        .map(({ callee, place }) => ({ ...place, isSure: place.isSure && surely(callee, caller) })),
    );
  }
}
