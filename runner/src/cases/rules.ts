/** A problem's rules, with the files that they name in a form that can travel to a worker. */

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { kindOf } from '../kinds/kinds.ts';
import { withConstants } from '../model/constants.ts';
import { InputError, isFault } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import type { Content, PreparedRules, PreparedTool, ToolSources } from '../model/prepared.ts';
import { isTool, type Problem, type Tool } from '../model/problem.ts';
import type { Sources } from '../model/submission.ts';
import { formatBytes } from '../model/units.ts';
import { bundleModule } from '../modules/bundle.ts';
import { PROVIDED, providedNames, stampOfData } from '../problems/folder.ts';
import { includedFiles } from '../problems/included.ts';
import { readProblemSources, readToolSources } from '../programs/problem-programs.ts';
import type { Services } from '../programs/services.ts';
import { jurySource } from '../sources/jury-source.ts';
import { storeContent } from '../storage/content.ts';
import { shownPath, statOrNothing } from '../storage/files.ts';
import { textIn } from '../storage/text.ts';
import { bytesOf } from './inputs.ts';
import { readSuites } from './suites.ts';

const MAX_PROVIDED_BYTES = 64 * MB;

async function prepareTool(services: Services, problem: Problem, tool: Tool): Promise<PreparedTool> {
  const { dir } = problem;
  const { program, protocol } = tool;
  const shown = shownPath(resolve(dir, program));
  if (protocol)
    return { shown, protocol, sources: readToolSources(services, problem, program), arguments: tool.arguments };
  const { bundle, readsFiles } = await bundleModule(services.cache, dir, program);
  // Outcomes are stored under the code, so it must change with the files that it can read.
  return {
    shown,
    protocol: 'module',
    code: readFileSync(bundle, 'utf8') + (readsFiles ? `// ${stampOfData(dir)}\n` : ''),
  };
}

function readProvided({ cache }: Services, { dir }: Problem): Record<string, Content> {
  const folder = resolve(dir, PROVIDED);
  const names = providedNames(dir);
  const size = names.reduce((sum, name) => sum + (statOrNothing(resolve(folder, name))?.size ?? 0), 0);
  if (size > MAX_PROVIDED_BYTES)
    throw new InputError(
      `${shownPath(folder)}: it is copied into every build, so it may hold at most ${formatBytes(MAX_PROVIDED_BYTES)}; give large data to the cases, under files`,
    );
  return Object.fromEntries(names.map((file) => [file.normalize(), storeContent(cache, bytesOf(folder, { file }))]));
}

function readIncluded({ cache }: Services, { dir, include, constants }: Problem): Record<string, Content> {
  const files = Object.entries(includedFiles(dir, include)).map(([name, file]) => {
    const bytes = bytesOf(dir, { file });
    const text = constants && textIn(bytes);
    const filled = text && withConstants(text, constants);
    return [
      name.normalize(),
      storeContent(cache, filled === undefined || filled === text ? bytes : Buffer.from(filled)),
    ];
  });
  return Object.fromEntries(files);
}

async function readOwnFunctions(services: Services, problem: Problem): Promise<Pick<PreparedRules, 'ownFunctions'>> {
  const { dir, groups, main, wanted, solutions, ownFunctions: typed } = problem;
  if (typed) return { ownFunctions: typed };
  const isCalled =
    main ||
    groups.some(({ cases }) => cases.some((spec) => kindOf(problem, spec).isLibrary)) ||
    (problem.providedDir && providedNames(dir).some((name) => name.endsWith('.o')));
  // A problem whose answers are all typed needs no reference.
  const right = problem.reference ?? solutions.find(({ expected }) => String(expected) === 'AC')?.path;
  if (!isCalled || !right) return {};
  const { path, languages } = jurySource(problem, right, services.languages);
  let sources: Sources;
  try {
    sources = readProblemSources({ ...services, languages }, dir, path, wanted);
  } catch (error) {
    // No grade rests on a solution that is not the reference, so its faults are for `verify` to report.
    if (problem.reference || !isFault(error)) throw error;
    return {};
  }
  const { ownFunctionsOf } = await import('../kinds/library-namesakes.ts');
  const ownFunctions = ownFunctionsOf(sources, languages.get(sources.language));
  return ownFunctions?.names.length ? { ownFunctions } : {};
}

export async function prepareRules(services: Services, problem: Problem): Promise<PreparedRules> {
  const kind = kindOf(problem);
  const { limits, toolLimits, allowances, scratch = false, languages, main, module, checker } = problem;
  const prepare = (tool: Tool): Promise<PreparedTool> => prepareTool(services, problem, tool);
  return {
    ...{ kind: kind.id, limits, toolLimits, allowances, scratch, languages, main, module },
    sourceRules: problem.sourceRules,
    isForPyPy: problem.isForPyPy,
    provided: problem.providedDir ? readProvided(services, problem) : undefined,
    ...(problem.include && { included: readIncluded(services, problem) }),
    ...(problem.processes && { processes: true }),
    suites: readSuites(services, problem),
    ...(await readOwnFunctions(services, problem)),
    checker: isTool(checker) ? await prepare(checker) : checker,
    ...(problem.grader && { grader: (await prepare(problem.grader)) as ToolSources }),
    ...(problem.verdict && { verdict: problem.verdict }),
    ...Object.fromEntries(Object.entries(problem).filter(([key]) => kind.settings?.includes(key))),
    ...(await kind.prepareRules?.(problem, prepare)),
  };
}
