/** The package's input validators. They decide no verdict, so one that the format cannot run is only left out. */
import { readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Group, InputValidator } from '../../../model/problem.ts';
import { bundleModule } from '../../../modules/bundle.ts';
import { readToolSources } from '../../../programs/problem-programs.ts';
import { canBeFlags, type PackageDraft, safeName } from './draft.ts';
import { adaptedFromTestlib, filesOfProgram, portableModule, scriptOf } from './programs.ts';

export type InputFlags = (group: Group<unknown>) => string[];

const FOLDER = 'input_validators';
const ACCEPT_ALL =
  '#!/usr/bin/env python3\n# The problem has no validator, and a package must have one.\nraise SystemExit(42)\n';

async function addModule({ services, problem, files, notes }: PackageDraft): Promise<InputFlags | undefined> {
  if (!problem.validator) return undefined;
  const { bundle, shown } = await bundleModule(services.cache, problem.dir, problem.validator);
  const code = portableModule(readFileSync(bundle, 'utf8'), problem.dir);
  if (!code) {
    notes.push(`${shown} is left out: it reads files or starts programs`);
    return undefined;
  }
  files.set(`${FOLDER}/validate.js`, scriptOf('input', code));
  return ({ name }) => (/\bgroup\b/.test(code) ? [`group=${encodeURIComponent(name)}`] : []);
}

/** Every validator of a package runs on every case, and all are given the same flags. */
export async function addInputValidators(draft: PackageDraft): Promise<InputFlags> {
  const { services, problem, files, notes } = draft;
  let flags = await addModule(draft);
  const all = problem.groups.flatMap(({ validators = [] }) => validators);
  for (const [at, { program, protocol }] of [...new Map(all.map((one) => [one.program, one])).values()].entries()) {
    const callsIn = ({ validators = [] }: Group<unknown>): InputValidator[] =>
      validators.filter((one) => one.program === program);
    const own: InputFlags = (group) => callsIn(group)[0].arguments ?? [];
    const fits = (group: Group): boolean =>
      callsIn(group).length === 1 && canBeFlags(own(group)) && isDeepStrictEqual(own(group), (flags ?? own)(group));
    const sources = readToolSources(services, problem, program);
    const made = protocol === 'testlib' ? adaptedFromTestlib(sources, 'validator') : filesOfProgram(sources);
    if (typeof made === 'string' || !problem.groups.every(fits)) {
      const cause =
        typeof made === 'string' ? made : 'a package runs all its validators on every case, with the same flags';
      notes.push(`the validator ${program} is left out: ${cause}`);
      continue;
    }
    flags ??= own;
    for (const [name, bytes] of made) files.set(`${FOLDER}/${at + 1}-${safeName(parse(program).name)}/${name}`, bytes);
  }
  if (flags) return flags;
  notes.push('the package’s input validator accepts anything, as the problem has none that it can use');
  files.set(`${FOLDER}/accept.py`, Buffer.from(ACCEPT_ALL));
  return () => [];
}
