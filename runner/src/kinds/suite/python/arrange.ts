/** Gives an author's files the paths that the reference's have, by which the suite imports them. */
import { basename, dirname } from 'node:path';
import type { Sources } from '../../../model/submission.ts';
import type { Suite } from '../framework.ts';

/** What would configure or replace the framework, or make a package of the whole build. */
const RESERVED =
  /^__init__\.py$|(^|\/)(conftest|sitecustomize|usercustomize)\.py$|^(_?pytest|unittest|doctest|gradescope_utils)(\.py$|\/)/;

/** The reference's modules, without those that only mark a package. */
export function modulesOf({ layout, module }: Suite): string[] {
  const paths = layout.includes('__init__.py') ? layout.map((name) => `${module}/${name}`) : layout;
  return paths.filter((name) => name.endsWith('.py') && basename(name) !== '__init__.py');
}

/** The path that each file should have, for one of them to have the path `to`. */
function shifting(from: string, to: string): (name: string) => string {
  const [own, wanted] = [from, to].map((path) => `${dirname(path)}/`.replace(/^\.\/$/, ''));
  return (name) => (name === from ? to : name.startsWith(own) ? wanted + name.slice(own.length) : name);
}

export function arrange(sources: Sources, suite: Suite): Sources {
  const modules = modulesOf(suite);
  const teachers = `${suite.file.split('/')[0]}/`;
  const isKept = ({ name }: { name: string }): boolean =>
    !RESERVED.test(name) && !name.startsWith(teachers) && !/\.(pyc|pth|so)$/.test(name);
  const { files } = sources;
  const names = files.map(({ name }) => name);
  const isLike = (a: string, b: string): boolean => basename(a).toLowerCase() === basename(b).toLowerCase();
  const pairs = modules.flatMap((to) => names.filter((name) => isLike(name, to)).map((name) => [name, to]));
  const main = [sources.main, ...names].find((name) => basename(name) !== '__init__.py') ?? sources.main;
  const [from, to] = pairs.find(([name, wanted]) => name === wanted) ??
    pairs.find(([name]) => name === main) ??
    pairs[0] ?? [main, modules.length === 1 ? modules[0] : main];
  const shift = shifting(from, to);
  // Each file stays where it was too, since the author's other files may import it from there.
  const withCopies = <File extends { name: string }>(own: File[]): File[] => {
    const moved = own.map((file) => ({ ...file, name: shift(file.name) }));
    return [...new Map([...own, ...moved].map((file) => [file.name, file])).values()].filter(isKept);
  };
  return { ...sources, files: withCopies(files), data: sources.data && withCopies(sources.data), main: to };
}
