import { MANAGED_ALLOWANCE } from '../allowances.ts';
import type { Language } from '../language.ts';
import { JVM_CONVENTIONS } from './conventions.ts';
import { launch } from './launch.ts';

/** What every language on the JVM has in common. */
export const ON_THE_JVM: Pick<
  Language,
  'allowance' | 'conventions' | 'outOfMemory' | 'socketPairs' | 'executes' | 'launch'
> = {
  allowance: MANAGED_ALLOWANCE,
  conventions: JVM_CONVENTIONS,
  outOfMemory: /java\.lang\.OutOfMemoryError/,
  socketPairs: true,
  // With musl, the launcher starts itself again to set its library path.
  executes: true,
  launch,
};
