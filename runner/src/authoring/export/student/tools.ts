/** A checker or interactor that the public cases cannot be judged without. */
import { readFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { InputError } from '../../../model/errors.ts';
import type { PreparedTool } from '../../../model/prepared.ts';
import type { Problem, Tool } from '../../../model/problem.ts';
import { bundledFiles, withoutSourceMap } from '../../../modules/bundle.ts';
import { SCRIPTS } from '../../../programs/scripts.ts';
import type { Cache } from '../../../storage/cache.ts';
import { isFile, isFolder } from '../../../storage/files.ts';
import type { Handout } from '../handout.ts';
import type { SecretFinder } from '../secrets.ts';

export interface ToolRequest {
  cache: Cache;
  problem: Problem;
  /** Its key in problem.yaml. */
  role: string;
  tool: Tool;
  prepared: PreparedTool;
  secretIn: SecretFinder;
}

/** Gives the tool as the students' problem.yaml names it. */
export async function handOutTool(request: ToolRequest, { files, notes }: Handout): Promise<Tool> {
  const { cache, problem, role, tool, prepared, secretIn } = request;
  const refuse = (cause: string): never => {
    throw new InputError(
      `${prepared.shown}: students would need this ${role}, but it ${cause}${role === 'checker' ? '; or give the public groups a checker of their own, such as "tokens"' : ''}`,
    );
  };
  const mustBeNoSecret = (bytes: Buffer): void => {
    const secret = secretIn(bytes);
    if (secret) refuse(`uses ${secret}, which they must not see. Make it stand alone`);
  };
  notes.push(`${prepared.shown} is included, as the public cases need it: check that students may read it`);
  if (prepared.protocol === 'module') {
    for (const path of (await bundledFiles(cache, problem.dir, tool.program)).filter(isFile))
      mustBeNoSecret(readFileSync(path));
    const code = withoutSourceMap(prepared.code);
    if (code.includes(problem.dir)) refuse('reads files from the problem’s folder. Have it import what it needs');
    files.set(`${role}.cjs`, Buffer.from(code));
    return { program: `${role}.cjs` };
  }
  const { language, main, files: sources, data = [] } = prepared.sources;
  const parts = [
    ...sources.map(({ name, text }) => ({ name, bytes: Buffer.from(text) })),
    ...data.map(({ name, base64 }) => ({ name, bytes: Buffer.from(base64, 'base64') })),
  ];
  for (const { name, bytes } of parts) {
    mustBeNoSecret(bytes);
    files.set(posix.join(role, name), bytes);
  }
  return {
    ...tool,
    program: isFolder(resolve(problem.dir, tool.program)) || language === SCRIPTS.id ? role : posix.join(role, main),
  };
}
