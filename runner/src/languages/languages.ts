import { extname } from 'node:path';
import { JudgeError } from '../model/errors.ts';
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

  isCompanion(name: string, language?: Language): boolean {
    const extension = extname(name).toLowerCase();
    return (language ? [language] : this.all).some(({ companions }) => companions?.includes(extension));
  }
}
