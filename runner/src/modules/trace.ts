import { clamp, type Draw, plainArray, type Source, type Trace } from './random.ts';

/** Passes a source's numbers on, and writes them into `trace`. */
export function recording(source: Source, trace: Trace): Source {
  let current = trace;
  return {
    int(lo, hi) {
      const value = source.int(lo, hi);
      current.push(value - clamp(0, lo, hi));
      return value;
    },
    bigInt(lo, hi) {
      const value = source.bigInt(lo, hi);
      current.push(value - clamp(0n, lo, hi));
      return value;
    },
    array(length, make) {
      const outer = current;
      const elements: Trace[] = [];
      outer.push(elements);
      const list = source.array(length, (index) => {
        current = elements[index] = [];
        return make(index);
      });
      current = outer;
      return list;
    },
  };
}

/**
 * Gives a trace's draws again, each kept within the range now asked for, and the simplest value where the trace has
 * none. So any trace at all yields an input that the generator could have made.
 */
export function replaying(trace: Trace): Source {
  let current = trace;
  let at = 0;
  const nextDraw = (): Draw => (at < current.length && !Array.isArray(current[at]) ? (current[at++] as Draw) : 0);
  return {
    int: (lo, hi) => clamp(clamp(0, lo, hi) + Number(nextDraw()), lo, hi),
    bigInt: (lo, hi) => clamp(clamp(0n, lo, hi) + BigInt(nextDraw()), lo, hi),
    array(length, make) {
      while (at < current.length && !Array.isArray(current[at])) at++;
      const elements = (current[at] ?? []) as Trace[];
      const [outer, resumeAt] = [current, at + 1];
      const list = plainArray(length, (index) => {
        [current, at] = [elements[index] ?? [], 0];
        return make(index);
      });
      [current, at] = [outer, resumeAt];
      return list;
    },
  };
}
