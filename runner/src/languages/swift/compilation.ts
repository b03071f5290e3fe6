import { type Attempt, type Build, OUT } from '../language.ts';
import { frontend } from './common.ts';

export const STAGED = `${OUT}/staged`;
export const OBJECT = `${STAGED}/program.o`;

/** The files to compile. Only `entry` may have top-level code. */
export interface Layout {
  entry: string;
  others: string[];
}

/** Code to add at the end of one file, with what it needs on the command line. */
export interface Addition {
  file: string;
  code(hasTopLevel: boolean): string;
  words(hasTopLevel: boolean): string[];
}

const HAS_MAIN_TYPE = /: error: 'main' attribute cannot be used in a module that contains top-level code$/m;

export function locatedAt(file: string): string {
  const escaped = file.replace(/["\\\p{Cc}]/gu, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
  return `#sourceLocation(file: "${escaped}", line: 1)\n`;
}

/** `#sourceLocation` does not cover the very end of a file. */
function inOwnTerms(log: string, { entry, others }: Layout): string {
  return log.replace(
    new RegExp(`^${STAGED}/(\\w+)\\.swift:(\\d+)`, 'gm'),
    (_, copy: string, line: string) => `${others[Number(copy) - 1] ?? entry}:${Number(line) - 1}`,
  );
}

/** Compiles a solution's files, as often as it takes to find how they fit together. */
export class Compilation {
  private readonly build: Build;
  private readonly options: string[];
  /** Until the compiler says that a type is marked `@main`. */
  private hasTopLevel = true;

  /** `options` go to every run of the compiler. */
  constructor(build: Build, options: string[] = []) {
    this.build = build;
    this.options = options;
  }

  /** Swift wants top-level code in main.swift and no two files of one name, so it compiles renamed copies. */
  private stage({ entry, others }: Layout, addition?: Addition): string[] {
    return [entry, ...others].map((file, index) => {
      const copy = `${STAGED}/${index === 0 && this.hasTopLevel ? 'main' : index}.swift`;
      const text = this.build.read(file).toString().replace(/^#!/, '//');
      const added = file === addition?.file ? addition.code(this.hasTopLevel) : '';
      this.build.write(copy, locatedAt(file) + text + added);
      return copy;
    });
  }

  private async attempt(layout: Layout, action: string[], addition?: Addition): Promise<Attempt> {
    const mode = this.hasTopLevel ? [] : ['-parse-as-library'];
    const words = [...mode, ...this.stage(layout, addition), ...(addition?.words(this.hasTopLevel) ?? []), ...action];
    const attempt = await this.build.attempt(frontend(this.build, ['-module-name', 'main', ...this.options, ...words]));
    if (!attempt.ok && this.hasTopLevel && HAS_MAIN_TYPE.test(attempt.log)) {
      this.hasTopLevel = false;
      return this.attempt(layout, action, addition);
    }
    return addition ? attempt : { ...attempt, log: inOwnTerms(attempt.log, layout) };
  }

  check(layout: Layout): Promise<Attempt> {
    return this.attempt(layout, ['-typecheck']);
  }

  compile(layout: Layout, addition?: Addition): Promise<Attempt> {
    const lineTables = ['-gline-tables-only', '-file-compilation-dir', '.'];
    return this.attempt(layout, ['-c', ...lineTables, '-o', OBJECT], addition);
  }
}
