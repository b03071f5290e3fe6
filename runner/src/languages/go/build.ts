import { dirname } from 'node:path';
import type { Artifact, Build } from '../language.ts';
import { asArgument, EXECUTABLE } from '../steps.ts';
import { prepareMain } from './entry.ts';
import { type Archives, compile, linkMain, openLibrary, openUncommon } from './library.ts';
import { type Outline, outlinesOf } from './outline.ts';

/** A module's name is not handed in, so an import means the deepest folder that its path ends with. */
function packageAt(path: string, outlines: Outline[]): Outline[] {
  const folders = outlines.map(({ file }) => dirname(file)).filter((folder) => `/${path}`.endsWith(`/${folder}`));
  const [deepest] = folders.sort((a, b) => b.length - a.length);
  return outlines.filter(({ file }) => dirname(file) === deepest);
}

/** Compiles the solution's own packages that `users` import, each after those it needs. */
async function compileImports(build: Build, archives: Archives, users: Outline[], others: Outline[]): Promise<void> {
  for (const { path } of users.flatMap(({ imports }) => imports)) {
    const members = archives.has(path) ? [] : packageAt(path, others);
    if (members.length === 0) continue;
    const rest = others.filter((outline) => !members.includes(outline));
    await compileImports(build, archives, members, rest);
    const files = members.map(({ file }) => asArgument(file));
    await compile(build, archives, path, files);
  }
}

export async function buildProgram(build: Build): Promise<Artifact> {
  const library = await openLibrary(build);
  const outlines = await outlinesOf(build, library.outliner);
  const { members, files, implicit } = prepareMain(build, outlines, library.standard);
  const archives = new Map(library.archives);
  for (const path of [...outlines.flatMap(({ imports }) => imports.map(({ path }) => path)), ...implicit]) {
    if (archives.has(path) || !library.standard.includes(path)) continue;
    for (const [added, file] of await openUncommon(build, library, path)) archives.set(added, file);
  }

  const others = outlines.filter((outline) => !members.includes(outline));
  await compileImports(build, archives, members, others);
  await compile(build, archives, 'main', files);
  await linkMain(build, archives, EXECUTABLE);
  return {};
}
