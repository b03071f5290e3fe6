/** Runs a problem's validate.ts as a Kattis input validator. */
import { readFileSync } from 'node:fs';
import { validate } from '../../../../host/validate.ts';
import { ACCEPT, embedded, flag, REJECT } from './embedded.ts';

void validate(embedded.load, { given: { input: readFileSync(0) }, group: flag('group') ?? '' }).then(({ invalid }) => {
  if (invalid) console.error(invalid);
  process.exit(invalid ? REJECT : ACCEPT);
});
