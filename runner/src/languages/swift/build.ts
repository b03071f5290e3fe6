import { basename } from 'node:path';
import type { Signature } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import { type Artifact, type Attempt, type Build, OUT } from '../language.ts';
import { callOf } from './call.ts';
import { DRIVER_MODULE, MODULE_CACHE, useCommonParts } from './common.ts';
import { Compilation, type Layout, STAGED } from './compilation.ts';
import { link } from './link.ts';
import { nodeAdapters } from './nodes.ts';
import { type Outline, outlinesOf } from './outline.ts';
import { starter } from './starter.ts';
import { absentIn, assumedTargets, targetsIn } from './targets.ts';

const MAX_CALLS_TRIED = 4;

function filesOf(outlines: Outline[]): string[] {
  return outlines.map(({ file }) => file);
}

function isScript({ file, hasStatements }: Outline): boolean {
  return hasStatements || basename(file) === 'main.swift';
}

async function programLayout(build: Build): Promise<Layout> {
  if (build.sources.length === 1) return { entry: build.sources[0], others: [] };
  const outlines = await outlinesOf(build);
  const scripts = filesOf(outlines.filter(isScript));
  const entry = scripts.length > 0 ? build.chooseEntry(scripts) : build.main;
  return { entry, others: filesOf(outlines).filter((file) => file !== entry && !scripts.includes(file)) };
}

/** Another file's top-level code is most likely a harness, so it comes in only if the function cannot do without. */
function functionLayouts(signature: Signature, outlines: Outline[], own: Outline): Layout[] {
  const ownersIn = (outline: Outline): string[] =>
    targetsIn(outline, outlines, signature).map(({ calls }) => String(calls[0].owners));
  const isRival = (outline: Outline): boolean => ownersIn(outline).some((owners) => ownersIn(own).includes(owners));
  const rest = outlines.filter((outline) => outline !== own && !isRival(outline));
  const others = filesOf(rest.filter((outline) => !isScript(outline)));
  const scripts = own.hasStatements ? [] : filesOf(rest.filter(isScript));
  const script = scripts.length === 1 ? scripts[0] : scripts.find((file) => basename(file) === 'main.swift');
  return [{ entry: own.file, others }, ...(script ? [{ entry: script, others: [own.file, ...others] }] : [])];
}

async function compileFunction(build: Build, signature: Signature, common: string): Promise<Attempt> {
  // What a module declares is shadowed by the solution's own names.
  const imports = ['Foundation', DRIVER_MODULE].flatMap((module) => ['-import-module', module]);
  const compilation = new Compilation(build, ['-I', common, ...imports]);
  // An error outside the solution's own files may be the call's.
  const isSettled = ({ ok, log }: Attempt): boolean => ok || !log.includes(`${OUT}/`);

  const outlines = await outlinesOf(build);
  const declaring = outlines.filter((outline) => targetsIn(outline, outlines, signature).length > 0);
  const own = declaring.length > 0 ? build.chooseEntry(declaring, ({ file }) => file) : outlines[0];
  const targets = declaring.length > 0 ? targetsIn(own, outlines, signature) : assumedTargets(signature);

  let checked: Attempt = { ok: false, log: '' };
  for (const layout of functionLayouts(signature, outlines, own)) {
    const included = outlines.filter(({ file }) => [layout.entry, ...layout.others].includes(file));
    const nodes = nodeAdapters(included, signature);
    for (const target of targets.slice(0, MAX_CALLS_TRIED)) {
      checked = await compilation.compile(layout, callOf(signature, target, own.file, nodes));
      if (checked.ok) return checked;
      if (isSettled(checked)) break;
    }
    // An unclosed brace shows as an error in the call, so the solution is checked alone before the call is blamed.
    if (!isSettled(checked)) checked = await compilation.check(layout);
    if (checked.ok) break;
  }
  if (!checked.ok) return checked;
  const absent = absentIn(targets[0], signature);
  const fault = absent
    ? `There is no ${absent} that takes these arguments`
    : `${signature.name} cannot be called as it is declared`;
  return { ok: false, log: `${fault}. Expected:\n${starter(signature)}` };
}

export async function buildProgram(build: Build): Promise<Artifact> {
  const common = await useCommonParts(build);
  const { ok, log } = build.signature
    ? await compileFunction(build, build.signature, common)
    : await new Compilation(build).compile(await programLayout(build));
  if (!ok) throw new CompileError(log);
  await link(build, common);
  build.remove(MODULE_CACHE);
  build.remove(STAGED);
  return {};
}
