/** Writes a workspace in which a student tries a solution on a problem's public cases. */
import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { prepareProblem } from '../../cases/prepare.ts';
import { localJudge } from '../../judge/judge.ts';
import { causeOf, codeOf, InputError } from '../../model/errors.ts';
import { countCases, type Problem } from '../../model/problem.ts';
import { findYaml } from '../../problems/folder.ts';
import { withUnpacked } from '../../problems/foreign/unpack.ts';
import { loadProblem } from '../../problems/load.ts';
import { YamlFile } from '../../problems/yaml-file.ts';
import type { Services } from '../../programs/services.ts';
import { type Data, readAll } from '../../storage/data.ts';
import { isFolder, isWithin, realPath, shownPath, statOrNothing } from '../../storage/files.ts';
import { problemSolution } from '../../submissions/single-solution.ts';
import { yamlOf } from './handout.ts';
import { makeHandout } from './student.ts';

export interface Exported {
  cases: number;
  /** By their paths in the folder. */
  files: string[];
  /** What to know before giving the folder out. */
  notes: string[];
}

/** Gives the number of its cases. The reference must pass them there as it does here. */
async function tryOut(services: Services, problem: Problem, dir: string): Promise<number> {
  const copy = loadProblem(dir, services.languages);
  const supply = services.cache.untilLoss(() => prepareProblem(services, copy));
  if (problem.reference) {
    const reference = problemSolution(problem, problem.reference, services.languages);
    const { verdict, message } = await localJudge(services).judge(copy, supply, reference, {});
    if (verdict !== 'AC')
      throw new InputError(
        `nothing was written, because the reference gets ${verdict} on what students would have: ${message}\n"umpire verify ${problem.id}" shows whether it does here too. If not, move the files that it lacks to provided/.`,
      );
  }
  return countCases((await supply()).groups);
}

async function write(services: Services, problem: Problem, out: string, root: string): Promise<Exported> {
  const { files: own, notes } = await makeHandout(services, problem);
  const folder = `problems/${problem.id}`;
  const settings = findYaml(root, 'umpire');
  const { languages } = Object(settings && new YamlFile(settings).value);
  if (languages)
    notes.push('the languages of umpire.yaml are included: any programs that it names must be on students’ machines');
  const files: [string, Data][] = [
    ['umpire.yaml', yamlOf({ problem: problem.id, languages: languages || undefined })],
    ...[...own].map(([name, data]): [string, Data] => [`${folder}/${name}`, data]),
  ];
  mkdirSync(dirname(out), { recursive: true });
  const staging = mkdtempSync(join(dirname(out), '.export-'));
  try {
    for (const [name, data] of files) {
      mkdirSync(dirname(join(staging, name)), { recursive: true });
      writeFileSync(join(staging, name), readAll(data));
    }
    const cases = await tryOut(services, problem, join(staging, folder));
    mkdirSync(out, { recursive: true });
    for (const name of readdirSync(staging)) renameSync(join(staging, name), join(out, name));
    return { cases, files: files.map(([name]) => name).sort(), notes };
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** `root` is the teacher's workspace. Nothing is written unless all of it is. */
export async function exportForStudents(
  services: Services,
  problem: Problem,
  target: string,
  root = process.cwd(),
): Promise<Exported> {
  const out = resolve(target);
  const { cache } = services;
  const work = (): Promise<Exported> => cache.retryOnLoss(() => write(services, problem, out, root));
  try {
    // What is there already would be handed out with it.
    if (statOrNothing(out) && (!isFolder(out) || readdirSync(out).length > 0))
      throw new InputError(`${shownPath(out)} exists already: name a new or an empty folder`);
    if (isWithin(realPath(out), realPath(problem.dir)))
      throw new InputError(`${shownPath(out)} is inside the problem: name a folder outside it`);
    return await (problem.zip ? withUnpacked(problem.zip, cache, work) : work());
  } catch (error) {
    throw codeOf(error) ? new InputError(`${shownPath(out)} cannot be made: ${causeOf(error)}`) : error;
  }
}
