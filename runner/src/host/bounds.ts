import type { Check } from '../model/authoring.ts';
import type { Bound } from '../modules/tasks.ts';

type Numeric = number | bigint;

/** The input breaks a constraint: the validator has done its job. */
export class Invalid extends Error {}

/** Checks named values, and notes which of them stood on their bounds. */
export class Bounds implements Check {
  private readonly seen = new Map<string, { min: Numeric; max: Numeric; atMin: boolean; atMax: boolean }>();

  private within<T extends Numeric>(name: string, value: T, min: Numeric, max: Numeric): T {
    if (!(value >= min && value <= max)) throw new Invalid(`${name} is ${value}, but must be from ${min} to ${max}`);
    let bound = this.seen.get(name);
    if (!bound) {
      bound = { min, max, atMin: false, atMax: false };
      this.seen.set(name, bound);
    }
    if (min < bound.min) bound.min = min;
    if (max > bound.max) bound.max = max;
    bound.atMin ||= value <= min;
    bound.atMax ||= value >= max;
    return value;
  }

  // Arrow functions, so that a validator may take them out of the object.
  int = <T extends Numeric>(name: string, value: T, min: Numeric, max: Numeric): T => {
    if (typeof value !== 'bigint' && !Number.isInteger(value))
      throw new Invalid(`${name} is ${value}, but must be a whole number`);
    return this.within(name, value, min, max);
  };

  float = (name: string, value: number, min: number, max: number): number => this.within(name, value, min, max);

  that = (condition: boolean, message: string): void => {
    if (!condition) throw new Invalid(message);
  };

  list(): Bound[] {
    return [...this.seen].map(([name, bound]) => ({ ...bound, name, min: String(bound.min), max: String(bound.max) }));
  }
}
