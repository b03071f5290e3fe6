/** What a problem's files say of one of its suites. */
import { basename, parse } from 'node:path';
import { JudgeError } from '../../model/errors.ts';
import type { BuildRules, Suites } from '../../model/prepared.ts';
import type { Cache } from '../../storage/cache.ts';
import { dataOf } from '../../storage/content.ts';
import { readAll } from '../../storage/data.ts';
import { decodeText } from '../../storage/text.ts';
import type { Framework, Suite } from './framework.ts';
import { FRAMEWORKS } from './frameworks.ts';

/** The names that frameworks look for in a folder. */
const TEST_NAME = /^[Tt]est|(Tests?|[-_.](tests?|spec))$/;

export class SuiteFiles {
  readonly suites: Suites;
  private readonly cache: Cache;
  private readonly module: string;

  constructor(cache: Cache, { suites, module }: BuildRules) {
    this.cache = cache;
    this.suites = suites as Suites;
    this.module = module as string;
  }

  textOf(file: string): string {
    return decodeText(readAll(dataOf(this.cache, this.suites.files[file])));
  }

  private recogniserOf(file: string): Framework | undefined {
    const text = this.textOf(file);
    return FRAMEWORKS.find((framework) => framework.recognises(file, text));
  }

  frameworkOf(file: string): Framework {
    const framework = this.recogniserOf(file);
    if (framework) return framework;
    throw new JudgeError(
      `it has no tests of a framework that Umpire knows: ${FRAMEWORKS.map(({ name }) => name).join(', ')}`,
    );
  }

  looksLikeSuite(file: string): boolean {
    return TEST_NAME.test(parse(file).name) && this.recogniserOf(file) !== undefined;
  }

  /** The files that a `suite` in cases.yaml stands for. */
  namedBy(typed: string): string[] {
    const { files, places } = this.suites;
    const place = places[typed];
    if (Object.hasOwn(files, place)) return [place];
    return Object.keys(files).filter((file) => file.startsWith(`${place}/`) && this.looksLikeSuite(file));
  }

  /** Another suite comes along only if it is named in what does, since it may be hidden where this one is public. */
  suiteAt(file: string): Suite {
    const { files, places, layout } = this.suites;
    const others = new Set(Object.keys(places).flatMap((typed) => this.namedBy(typed)));
    const kept = new Set([file, ...Object.keys(files).filter((name) => !others.has(name))]);
    for (const name of kept) {
      const text = parse(name).ext === parse(file).ext ? this.textOf(name) : '';
      for (const other of others)
        if (!layout.includes(basename(other)) && text.includes(parse(other).name)) kept.add(other);
    }
    return { file, files: [...kept], module: this.module, layout };
  }
}
