import { basename } from 'node:path';
import type { Signature } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import { type Artifact, type Attempt, type Build, OUT } from '../language.ts';
import { callOf } from './call.ts';
import { MODULE_CACHE, useCommonParts } from './common.ts';
import { Compilation, type Layout, STAGED } from './compilation.ts';
import { link } from './link.ts';
import { type Declared, type Outline, outlinesOf } from './outline.ts';
import { starter } from './starter.ts';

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

/** The functions that could be the one wanted: free ones first, then those of `Solution`. */
function candidatesIn({ functions }: Outline, { name, parameters }: Signature): Declared[] {
  const rank = ({ owners }: Declared): number => (owners.length === 0 ? 0 : owners.at(-1) === 'Solution' ? 1 : 2);
  return functions
    .filter((declared) => declared.name === name && declared.labels.length >= parameters.length)
    .sort((first, second) => rank(first) - rank(second));
}

/** Another file's top-level code is most likely a harness, so it comes in only if the function cannot do without. */
function functionLayouts(signature: Signature, outlines: Outline[], own: Outline): Layout[] {
  const isRival = (outline: Outline): boolean =>
    candidatesIn(outline, signature).some(({ owners }) =>
      candidatesIn(own, signature).some((declared) => String(declared.owners) === String(owners)),
    );
  const rest = outlines.filter((outline) => outline !== own && !isRival(outline));
  const others = filesOf(rest.filter((outline) => !isScript(outline)));
  const scripts = own.hasStatements ? [] : filesOf(rest.filter(isScript));
  const script = scripts.length === 1 ? scripts[0] : scripts.find((file) => basename(file) === 'main.swift');
  return [{ entry: own.file, others }, ...(script ? [{ entry: script, others: [own.file, ...others] }] : [])];
}

async function compileFunction(build: Build, signature: Signature, common: string): Promise<Attempt> {
  const compilation = new Compilation(build);
  const labels = signature.parameters.map(() => '_');
  const asInStarter: Declared = { name: signature.name, labels, owners: [], isStatic: false };
  const attempts = new Map<string, Attempt>();
  const call = async (layout: Layout, file: string, declared: Declared): Promise<Attempt> => {
    const key = JSON.stringify([layout, declared]);
    const attempt = attempts.get(key) ?? (await compilation.compile(layout, callOf(signature, declared, file, common)));
    attempts.set(key, attempt);
    return attempt;
  };
  // An error outside the solution's own files may be the call's.
  const isSettled = ({ ok, log }: Attempt): boolean => ok || !log.includes(`${OUT}/`);

  // The usual solution needs no outline.
  if (build.sources.length === 1) {
    const attempt = await call({ entry: build.sources[0], others: [] }, build.sources[0], asInStarter);
    if (isSettled(attempt)) return attempt;
  }
  const outlines = await outlinesOf(build);
  const declaring = outlines.filter((outline) => candidatesIn(outline, signature).length > 0);
  const own = declaring.length > 0 ? build.chooseEntry(declaring, ({ file }) => file) : outlines[0];
  const candidates = declaring.length > 0 ? candidatesIn(own, signature) : [asInStarter];

  let checked: Attempt = { ok: false, log: '' };
  for (const layout of functionLayouts(signature, outlines, own)) {
    for (const declared of candidates.slice(0, MAX_CALLS_TRIED)) {
      checked = await call(layout, own.file, declared);
      if (checked.ok) return checked;
      if (isSettled(checked)) break;
    }
    // An unclosed brace shows as an error in the call, so the solution is checked alone before the call is blamed.
    if (!isSettled(checked)) checked = await compilation.check(layout);
    if (checked.ok) break;
  }
  if (!checked.ok) return checked;
  const fault =
    declaring.length > 0
      ? `${signature.name} cannot be called as it is declared`
      : `There is no function ${signature.name} that takes these arguments`;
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
