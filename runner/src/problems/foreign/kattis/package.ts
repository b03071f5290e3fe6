import { join } from 'node:path';
import type * as z from 'zod';
import { withConstants } from '../../../model/constants.ts';
import { causeOf } from '../../../model/errors.ts';
import { MB } from '../../../model/limits.ts';
import { isMapping } from '../../../model/lists.ts';
import { didYouMean } from '../../../model/suggest.ts';
import { isFile, readRegularFile, shownPath } from '../../../storage/files.ts';
import { decodeText } from '../../../storage/text.ts';
import { visibleNames } from '../../folder.ts';
import { faultsOf } from '../../schema-faults.ts';
import { YamlFile } from '../../yaml-file.ts';
import { Remarks } from '../remarks.ts';

export const DOMJUDGE = 'domjudge-problem.ini';
/** BAPCtools skips files with these endings, and the format skips names that start with a dash. */
export const SET_ASIDE = /\.(template|disabled)$|^-/;

/** A package's folder, with what has been found wrong with it or left out of it. Paths are from that folder. */
export class Package extends Remarks {
  readonly dir: string;
  /** By the name in `{{name}}` or `{{name.variant}}`. They are filled in wherever YAML is read from then on. */
  constants: Record<string, string> = {};
  /** Whether cases or groups were left out for want of their files. */
  lacksData = false;

  constructor(dir: string) {
    super();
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

  domjudgeSetting(key: string): string | undefined {
    const [, value] = new RegExp(`^[ \\t]*${key}[ \\t]*=(.*)`, 'm').exec(this.text(DOMJUDGE) ?? '') ?? [];
    return value?.trim().replace(/^(['"])(.*)\1\s*(;.*)?$|\s*;.*/, '$2') || undefined;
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
    const isGiven = ([key, item]: [string, unknown]): boolean =>
      item !== null && (item !== '' || /_(flags|args)$/.test(key));
    const given = isMapping(value) ? Object.fromEntries(Object.entries(value).filter(isGiven)) : value;
    this.dropUnknownKeys(path, schema, given);
    const checked = file.readable ? file.check(schema, given, []) : undefined;
    this.mistakes.push(...file.mistakes);
    return checked ?? {};
  }

  private dropUnknownKeys(path: string, schema: z.ZodObject, value: unknown): void {
    for (const fault of faultsOf(schema.safeParse(value).error?.issues ?? [])) {
      if (!('key' in fault)) continue;
      const { key, knownKeys } = fault;
      delete Object(fault.path.reduce((part, step) => Object(part)[step], value))[key];
      const advice = didYouMean(key, knownKeys).replace(/^; (.*)/, ' ($1)');
      this.leaveOut(`the unknown key "${[...fault.path, key].join('.')}" is ignored${advice}`, [path]);
    }
  }

  complain(path: string, cause: string): undefined {
    this.mistakes.push(`${shownPath(join(this.dir, path))}: ${cause}`);
  }

  refuse(path: string, feature: string): undefined {
    this.complain(path, `Umpire does not support ${feature}`);
  }
}
