import { extname } from 'node:path';
import { InputError, JudgeError } from '../model/errors.ts';
import type { Language } from './language.ts';

/** The languages in force in a workspace. Of two with one extension, the earlier has it. */
export class Languages {
  readonly all: Language[];

  constructor(all: Language[]) {
    this.all = all;
  }

  get(id: string): Language {
    const language = this.all.find((known) => known.id === id);
    if (!language) throw new JudgeError(`there is no language called "${id}"`);
    return language;
  }

  ofFile(name: string): Language | undefined {
    const extension = extname(name).toLowerCase();
    return this.all.find(({ extensions }) => extensions.includes(extension));
  }

  /** The same languages, with this one having its extensions. */
  preferring(id: string): Languages {
    const chosen = this.all.filter((language) => language.id === id);
    if (chosen.length === 0)
      throw new InputError(
        `there is no language "${id}"; there are ${this.all.map((language) => language.id).join(', ')}`,
      );
    return new Languages([...new Set([...chosen, ...this.all])]);
  }
}
