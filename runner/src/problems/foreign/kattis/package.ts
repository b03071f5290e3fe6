import { join } from 'node:path';
import type * as z from 'zod';
import { withConstants } from '../../../model/constants.ts';
import { causeOf, InputError } from '../../../model/errors.ts';
import { MB } from '../../../model/limits.ts';
import { didYouMean } from '../../../model/suggest.ts';
import { isFile, readRegularFile, shownPath } from '../../../storage/files.ts';
import { memo } from '../../../storage/memo.ts';
import { decodeText } from '../../../storage/text.ts';
import { visibleNames } from '../../folder.ts';
import { YamlFile } from '../../yaml-file.ts';

/** BAPCtools passes over files that end so, and the format over those that start so. */
export const SET_ASIDE = /\.(template|disabled)$|^-/;
const MAX_NAMED = 8;

/** A package's folder, with what has been found wrong with it or left out of it. Paths are from that folder. */
export class Package {
  readonly dir: string;
  readonly notes: string[] = [];
  /** By the name in `{{name}}` or `{{name.variant}}`. They are filled in wherever YAML is read from then on. */
  constants: Record<string, string> = {};
  /** Whether cases or groups were left out for want of their files. */
  lacksData = false;
  /** For each irregularity, its place in `notes` and all that it was found in. */
  private readonly irregular = new Map<string, { at: number; names: Set<string> }>();
  private readonly mistakes: string[] = [];

  constructor(dir: string) {
    this.dir = dir;
  }

  /** What a folder holds, in the format's order, which is that of the bytes. */
  list(folder: string): string[] {
    return visibleNames(join(this.dir, folder))
      .filter((name) => !SET_ASIDE.test(name))
      .sort()
      .map((name) => `${folder}/${name}`);
  }

  has(path: string): boolean {
    return isFile(join(this.dir, path));
  }

  text(path: string): string | undefined {
    try {
      return this.has(path) ? decodeText(readRegularFile(join(this.dir, path), 32 * MB)) : undefined;
    } catch (error) {
      return this.complain(path, causeOf(error));
    }
  }

  /** A key that is given no value counts as absent, but empty arguments replace those of the folders above. */
  yaml<Schema extends z.ZodObject>(path: string, schema: Schema): Partial<z.output<Schema>> {
    if (!this.has(path)) return {};
    const text = Object.keys(this.constants).length > 0 ? this.text(path) : undefined;
    const filled = text && withConstants(text, this.constants);
    const file = new YamlFile(join(this.dir, path), filled === text ? undefined : filled, (key) =>
      this.leaveOut(`"${key}" is given twice, and the last counts`, [path]),
    );
    const { value = {} } = file;
    const isMapping = typeof value === 'object' && value !== null && !Array.isArray(value);
    const isGiven = ([key, item]: [string, unknown]): boolean =>
      item !== null && (item !== '' || /_(flags|args)$/.test(key));
    const given = isMapping ? Object.fromEntries(Object.entries(value).filter(isGiven)) : value;
    this.dropUnknownKeys(path, schema, given);
    const checked = file.readable ? file.check(schema, given, []) : undefined;
    this.mistakes.push(...file.mistakes);
    return checked ?? {};
  }

  private dropUnknownKeys(path: string, schema: z.ZodObject, value: unknown): void {
    for (const issue of schema.safeParse(value).error?.issues ?? []) {
      if (issue.code !== 'unrecognized_keys') continue;
      const holder = issue.path.reduce((part, step) => Object(part)[step], value);
      for (const key of issue.keys) {
        delete Object(holder)[key];
        const advice = didYouMean(key, issue.message.split(' ')).replace(/^; (.*)/, ' ($1)');
        this.leaveOut(`the unknown key "${[...issue.path, key].join('.')}" is ignored${advice}`, [path]);
      }
    }
  }

  complain(path: string, cause: string): undefined {
    this.mistakes.push(`${shownPath(join(this.dir, path))}: ${cause}`);
  }

  refuse(path: string, feature: string): undefined {
    this.complain(path, `Umpire does not support ${feature}`);
  }

  /** Warns once of each `what`, however many files it is found in. */
  leaveOut(what: string, names: string[]): void {
    if (names.length === 0) return;
    const known = memo(this.irregular, what, () => ({ at: this.notes.length, names: new Set<string>() }));
    for (const name of names) known.names.add(name);
    const inOrder = known.names.values();
    const named = Array.from({ length: Math.min(known.names.size, MAX_NAMED) }, () => inOrder.next().value);
    const others = known.names.size - named.length;
    this.notes[known.at] = `${what}: ${named.join(', ')}${others > 0 ? ` and ${others} more` : ''}`;
  }

  throwMistakes(): void {
    if (this.mistakes.length > 0) throw new InputError([...new Set(this.mistakes)]);
  }
}
