/** Writes a workspace in which a student tries a solution on a problem's public cases. */
import { join, resolve } from 'node:path';
import { prepareProblem } from '../../../cases/prepare.ts';
import { localJudge } from '../../../judge/judge.ts';
import { InputError } from '../../../model/errors.ts';
import type { Exported } from '../../../model/exported.ts';
import { countCases, type Problem } from '../../../model/problem.ts';
import { findYaml } from '../../../problems/folder.ts';
import { loadProblem } from '../../../problems/load.ts';
import { YamlFile } from '../../../problems/yaml-file.ts';
import type { Services } from '../../../programs/services.ts';
import type { Data } from '../../../storage/data.ts';
import { problemSolution } from '../../../submissions/single-solution.ts';
import { intoFolder, writeTried } from '../folder.ts';
import { yamlOf } from '../handout.ts';
import { makeHandout } from './problem.ts';

/** Checks that the reference passes the students' copy of the problem, and returns how many cases that has. */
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
  const cases = await writeTried(out, { files }, (staging) => tryOut(services, problem, join(staging, folder)));
  return { cases, files: files.map(([name]) => name).sort(), notes };
}

/** `root` is the teacher's workspace. */
export function exportForStudents(
  services: Services,
  problem: Problem,
  target: string,
  root = process.cwd(),
): Promise<Exported> {
  const out = resolve(target);
  return intoFolder(services, problem, out, () => write(services, problem, out, root));
}
