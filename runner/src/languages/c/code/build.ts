/** Builds a C or C++ solution with cases that are code. They follow it in its own file, and so see its static names. */
import { randomUUID } from 'node:crypto';
import { basename, dirname, extname, join, relative } from 'node:path';
import { JudgeError } from '../../../model/errors.ts';
import { CompileError } from '../../../model/submission.ts';
import { type CodeCase, withRefusedCases, withText } from '../../code.ts';
import { captures } from '../../conventions.ts';
import { type Artifact, type Build, OUT, TEMPORARY } from '../../language.ts';
import { asArgument } from '../../steps.ts';
import { HEADERS, INCLUDE } from '../conventions.ts';
import { compilerCommand, type Dialect, linkCommand, translationUnits } from '../gcc.ts';
import { type Complaint, complaintsIn } from './diagnostics.ts';
import runtime from './runtime.c?raw';
import { bare, casesText, functionsIn } from './text.ts';

interface Compiled {
  objects: string[];
  complaints: Map<string, Complaint>;
}

/** No submitted file has a name that starts with a dot. */
const ALL_IN_ONE = '.all';
const INLINE = /^inline\b[^;{}()]{0,100}\b(\w+)\s*\(/gm;
const UNDEFINED = /undefined (?:reference to [`‘'](.+)['’]|symbol: (.+))$/gm;

class CasesBuild {
  private readonly build: Build;
  private readonly dialect: Dialect;
  private readonly extra: string[];
  private readonly files: string[];
  /** All the solution's code, without strings and comments. */
  private readonly solution: string;
  private readonly cases: CodeCase[];

  constructor(build: Build, dialect: Dialect, extra: string[], cases: CodeCase[]) {
    this.build = build;
    this.dialect = dialect;
    const isHeader = (name: string): boolean => !name.startsWith(OUT) && HEADERS.includes(extname(name).toLowerCase());
    this.files = [...build.sources, ...build.list('.').filter(isHeader)];
    this.solution = this.files.map((name) => bare(this.textOf(name)).replace(INCLUDE, '')).join('\n');
    // C++ allows this spelling only under another name.
    const hasVoidMain = dialect === 'c++' && /\bvoid\s+main\s*\(/.test(this.solution);
    this.extra = hasVoidMain ? [...extra, '-Dmain=umpire_own_main'] : extra;
    this.cases = cases.map(({ id, code }) => ({ id, code: this.withOwnHeaders(code) }));
  }

  private textOf(name: string): string {
    return this.build.read(name).toString();
  }

  /** Only a header that is included a second time gets this, since some are meant to be. */
  private guard(header: string): void {
    const text = this.textOf(header);
    if (!text.includes('#pragma once')) this.build.write(header, `${text}\n\n#pragma once\n`);
  }

  /** A header is found in any folder. One that only the reference has, or a source, is in scope already or never. */
  private withOwnHeaders(code: string): string {
    return code.replace(INCLUDE, (line, lead: string, mark: string, typed: string) => {
      const isNamed = (name: string): boolean => basename(name).toLowerCase() === basename(typed).toLowerCase();
      const own = (mark === '"' ? this.files : this.build.provided).find(isNamed);
      if (!own) return mark === '"' ? '' : line;
      if (this.build.sources.includes(own)) return '';
      this.guard(own);
      return `${lead}"${relative(TEMPORARY, own)}"`;
    });
  }

  private command(unit: string, ...options: string[]): string[] {
    return [...compilerCommand(this.build, this.extra), ...options, '-x', this.dialect, asArgument(unit)];
  }

  private async attemptWith(unit: string, cases: CodeCase[], object: string): Promise<{ ok: boolean; log: string }> {
    const { build, dialect } = this;
    const isGcc = build.toolchain.facts.family === 'gcc';
    // A solution could embed a file whose name it knew.
    const file = `${TEMPORARY}/${randomUUID()}`;
    build.write(file, cases.length > 0 ? casesText(dialect, isGcc, this.solution, cases) : '');
    // An `inline` function of C has no body to call until it is declared `extern`.
    const inline = dialect === 'c' ? captures(bare(this.textOf(unit)), INLINE) : [];
    const text = [
      `${this.textOf(unit)}\n`,
      ...inline.map((name) => `extern __typeof__(${name}) ${name};`),
      // The runtime's `main` then starts the program.
      '#pragma weak main',
      `#include "${relative(dirname(unit), file)}"\n`,
    ].join('\n');
    const command = this.command(
      unit,
      '-c',
      '-o',
      object,
      `-fno-${isGcc ? 'diagnostics-show-caret' : 'caret-diagnostics'}`,
    );
    // It would also silence the warnings that are errors in a case's code.
    const loud = command.flatMap((word) => (word !== '-w' ? word : dialect === 'c' ? [] : '-Wno-narrowing'));
    return withText(build, unit, text, () => build.attempt(loud)).finally(() => build.remove(file));
  }

  /** Compiles a file with as many of the cases as fit it, and says why the others do not. */
  private async compileUnit(unit: string, cases: CodeCase[], object: string): Promise<Compiled['complaints']> {
    const complaints: Compiled['complaints'] = new Map();
    for (;;) {
      const left = cases.filter(({ id }) => !complaints.has(id));
      const { ok, log } = await this.attemptWith(unit, left, object);
      if (ok) return complaints;
      // The solution's own errors come first, from a compiler that has seen no case.
      if (complaints.size === 0) await this.build.run(this.command(unit, '-fsyntax-only'));
      const found = complaintsIn(log, left);
      if (found.size === 0) throw new JudgeError(`the cases’ code could not be added to ${unit}:\n${log}`);
      for (const [id, complaint] of found) complaints.set(id, complaint);
    }
  }

  /** Each case goes with the first file that declares all its names. */
  private async compileApart(units: string[]): Promise<Compiled> {
    const used = new Set(this.cases.flatMap(({ code }) => bare(code).match(/\w+/g) ?? []));
    const rank = (unit: string): number =>
      functionsIn(bare(this.textOf(unit))).filter((name) => used.has(name)).length +
      (unit === this.build.main ? 0.5 : 0);
    const compiled: Compiled = { objects: [], complaints: new Map() };
    let left = this.cases;
    for (const [at, unit] of [...units].sort((a, b) => rank(b) - rank(a)).entries()) {
      compiled.objects.push(`${TEMPORARY}/${at}.o`);
      const complaints = await this.compileUnit(unit, left, compiled.objects[at]);
      for (const { id } of left) {
        const complaint = complaints.get(id);
        if (!complaint) compiled.complaints.delete(id);
        else if (at === 0 || !this.defines(complaint.undeclared)) compiled.complaints.set(id, complaint);
      }
      left = left.filter(({ id }) => this.defines(complaints.get(id)?.undeclared));
    }
    return compiled;
  }

  private defines(name: string | undefined): boolean {
    return name !== undefined && new RegExp(`\\b${name}\\b`).test(this.solution);
  }

  /** For a case that uses several files between which no header stands. */
  private async compileTogether(units: string[]): Promise<Compiled | undefined> {
    for (const name of this.files) if (/\.h(pp)?$/.test(name)) this.guard(name);
    const lines = units.map((unit, at) => `#undef main\n#define main umpire_main_${at}\n#include "${unit}"\n`);
    this.build.write(ALL_IN_ONE, lines.join(''));
    const object = `${TEMPORARY}/all.o`;
    try {
      return { objects: [object], complaints: await this.compileUnit(ALL_IN_ONE, this.cases, object) };
    } catch (error) {
      if (error instanceof CompileError) return undefined;
      throw error;
    }
  }

  /** A function that is only declared gets a body that says so, and thus costs only the cases that reach it. */
  private async link(objects: string[]): Promise<void> {
    const { build, extra } = this;
    const { ok, log } = await build.attempt(linkCommand(build, objects, extra));
    if (ok) return;
    const namesIn = (text: string): string[] => [
      ...new Set(Array.from(text.matchAll(UNDEFINED), ([, a, b]) => a ?? b)),
    ];
    const names = namesIn(log);
    const isFunction = (name: string): boolean =>
      name.includes('(') || (/^\w+$/.test(name) && new RegExp(`\\b${name}\\s*\\(`).test(this.solution));
    const isInline = captures(this.solution, INLINE).some((name) => names.includes(name));
    if (names.length === 0 || isInline || !names.every(isFunction)) throw new CompileError(log);
    const symbols = names.some((name) => name.includes('('))
      ? namesIn((await build.attempt(linkCommand(build, [...objects, '-Wl,--no-demangle'], extra))).log)
      : names;
    const bodies = symbols.map(
      (symbol, at) =>
        `void f${at}(void) __asm__("${symbol}");\nvoid f${at}(void) { umpire_missing(${JSON.stringify(names[at] ?? symbol)}); }\n`,
    );
    const [source, object] = ['c', 'o'].map((extension) => `${TEMPORARY}/missing.${extension}`);
    build.write(source, `void umpire_missing(const char *);\n${bodies.join('')}`);
    await build.run([build.toolchain.facts.compiler, '-c', '-x', 'c', source, '-o', object]);
    await build.run(linkCommand(build, [...objects, object], extra));
  }

  async run(): Promise<Artifact> {
    const { build, dialect } = this;
    const shared = await build.shared([runtime, dialect], async (context) => {
      context.write('runtime', runtime);
      const options = dialect === 'c' ? ['-std=gnu11'] : ['-std=gnu++11', '-fexceptions', '-frtti'];
      await context.run([
        ...compilerCommand(context, options),
        '-w',
        '-c',
        '-x',
        dialect,
        'runtime',
        '-o',
        'runtime.o',
      ]);
    });
    const units = await translationUnits(build, dialect, this.extra);
    let compiled = await this.compileApart(units);
    if (units.length > 1 && [...compiled.complaints.values()].some(({ undeclared }) => this.defines(undeclared))) {
      const together = await this.compileTogether(units);
      if (together && together.complaints.size < compiled.complaints.size) compiled = together;
    }
    await this.link([join(shared, 'runtime.o'), ...compiled.objects]);
    return withRefusedCases({}, new Map(Array.from(compiled.complaints, ([id, { message }]) => [id, message])));
  }
}

export function buildCases(build: Build, dialect: Dialect, extra: string[]): Promise<Artifact> {
  return new CasesBuild(build, dialect, extra, build.codeCases ?? []).run();
}
