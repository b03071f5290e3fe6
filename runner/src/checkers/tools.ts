/** A problem's own checker or interactor, made callable. */

import type { Limits } from '../model/limits.ts';
import type { PreparedTool } from '../model/prepared.ts';
import type { Checking } from '../model/problem.ts';
import type { Module } from '../modules/tasks.ts';
import { planProblemProgram } from '../programs/problem-programs.ts';
import type { Services } from '../programs/services.ts';
import { isFile, writeWhole } from '../storage/files.ts';
import { hashBytes } from '../storage/hash.ts';
import type { ToolProgram } from './tool-call.ts';

export async function openTool(services: Services, tool: PreparedTool, limits: Limits): Promise<Module | ToolProgram> {
  const { shown } = tool;
  if (tool.protocol !== 'module') {
    return {
      shown,
      protocol: tool.protocol,
      arguments: tool.arguments ?? [],
      fullScore: 1,
      limits,
      program: await (await planProblemProgram(services, shown, tool.sources)).build(),
    };
  }
  const hash = hashBytes(tool.code);
  const bundle = services.cache.path('modules', `${hash}.cjs`);
  if (!isFile(bundle)) writeWhole(bundle, tool.code);
  // Not the problem's folder, which a worker does not have.
  return { shown, hash, bundle, dir: services.cache.path('modules', '') };
}

/** The program with a group's own arguments and full score. */
export function calledAs(tool: ToolProgram, checking: Checking = {}): ToolProgram {
  return { ...tool, arguments: checking.arguments ?? tool.arguments, fullScore: checking.fullScore ?? tool.fullScore };
}
