import type { Languages } from '../languages/languages.ts';
import type { Hosts } from '../modules/hosts.ts';
import type { Slots } from '../sandbox/slots.ts';
import type { Cache } from '../storage/cache.ts';
import type { Programs } from './programs.ts';

/** What the steps of the pipeline work with. */
export interface Services {
  cache: Cache;
  slots: Slots;
  languages: Languages;
  programs: Programs;
  hosts: Hosts;
}
