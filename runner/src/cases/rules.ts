/** A problem's rules, with the files that they name in a form that can travel to a worker. */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { PreparedRules, PreparedTool } from '../model/prepared.ts';
import { isTool, type Problem, type Tool } from '../model/problem.ts';
import { bundleModule } from '../modules/bundle.ts';
import { stampOfData } from '../problems/folder.ts';
import { readProblemSources } from '../programs/problem-programs.ts';
import type { Services } from '../programs/services.ts';
import { shownPath } from '../storage/files.ts';

async function prepareTool(services: Services, dir: string, tool: Tool): Promise<PreparedTool> {
  const { program, protocol } = tool;
  const shown = shownPath(resolve(dir, program));
  if (protocol)
    return { shown, protocol, sources: readProblemSources(services, dir, program), arguments: tool.arguments };
  const { bundle, readsFiles } = await bundleModule(services.cache, dir, program);
  // Outcomes are stored under the code, so it must change with the files that it can read.
  return {
    shown,
    protocol: 'module',
    code: readFileSync(bundle, 'utf8') + (readsFiles ? `// ${stampOfData(dir)}\n` : ''),
  };
}

export async function prepareRules(services: Services, problem: Problem): Promise<PreparedRules> {
  const { dir, limits, toolLimits, allowances, signature, checker, interactor } = problem;
  return {
    limits,
    toolLimits,
    allowances,
    signature,
    checker: isTool(checker) ? await prepareTool(services, dir, checker) : checker,
    interactor: interactor && (await prepareTool(services, dir, interactor)),
  };
}
