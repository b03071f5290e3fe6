/** Finds what could be a solution's function or class. */
import { type Method, methodsOf, type Signature, spellingsOf } from '../../model/signature.ts';
import type { Declared, DeclaredType, Outline } from './outline.ts';
import { identifier } from './starter.ts';

/** It is assumed if no outline shows it: it may be inherited, or the compiler may have failed to print the tree. */
type Callee = Declared & { isAssumed?: boolean };

export interface Target {
  /** The type to make an instance of, if any. */
  owner?: string;
  /** For each of the signature's methods, in order. */
  calls: Callee[];
}

function asInStarter({ name, parameters }: Method, owners: string[]): Callee {
  const declared = parameters.map((parameter) => ({ ...parameter, label: '_', isInout: false, hasDefault: false }));
  return { name, parameters: declared, owners, isStatic: false, isAssumed: true };
}

function takes({ parameters }: Declared, { parameters: { length } }: Method): boolean {
  return parameters.length >= length && parameters.slice(length).every(({ hasDefault }) => hasDefault);
}

function matching(functions: Declared[], method: Method): Declared[] {
  return [...new Set(Object.values(spellingsOf(method.name)))].flatMap((name) =>
    functions.filter((declared) => declared.name === name && takes(declared, method)),
  );
}

function functionTarget(declared: Callee): Target {
  return { owner: declared.isStatic ? undefined : declared.owners.join('.'), calls: [declared] };
}

/** One for each initialiser that fits. */
function classTargets({ path, generic }: DeclaredType, functions: Declared[], signature: Signature): Target[] {
  const members = functions.filter(({ owners }) => String(owners) === String(path));
  const methods = (signature.methods ?? []).map((method) => matching(members, method)[0] ?? asInStarter(method, path));
  const initialisers = members.filter((member) => member.name === 'init' && takes(member, signature));
  const unlabelled = { ...asInStarter(signature, path), isAssumed: false };
  // A struct's own initialiser is labelled with the names of its properties.
  const memberwise = { ...unlabelled, parameters: unlabelled.parameters.map((one) => ({ ...one, label: one.name })) };
  const implicit = signature.parameters.length > 0 ? [unlabelled, memberwise] : [unlabelled];
  const owner = path.map(identifier).join('.') + (generic ? '<Int>' : '');
  return (initialisers.length > 0 ? initialisers : implicit).map((first) => ({ owner, calls: [first, ...methods] }));
}

/** Best first: of functions, the free ones and then those of `Solution`. A class may be extended in `all` the files. */
export function targetsIn(outline: Outline, all: Outline[], signature: Signature): Target[] {
  if (signature.methods) {
    const names = Object.values(spellingsOf(signature.name));
    const type = outline.types.find(({ path }) => names.includes(path[path.length - 1]));
    const functions = [outline, ...all.filter((other) => other !== outline)].flatMap((one) => one.functions);
    return type ? classTargets(type, functions, signature) : [];
  }
  const rank = ({ owners }: Declared): number => (owners.length === 0 ? 0 : owners.at(-1) === 'Solution' ? 1 : 2);
  return matching(outline.functions, signature)
    .sort((first, second) => rank(first) - rank(second))
    .map(functionTarget);
}

export function assumedTargets(signature: Signature): Target[] {
  if (!signature.methods) return [[], ['Solution']].map((owners) => functionTarget(asInStarter(signature, owners)));
  const calls = methodsOf(signature).map((method) => asInStarter(method, [signature.name]));
  return [{ owner: identifier(signature.name), calls }];
}

/** The first thing that was not found, such as `method push`. */
export function absentIn({ calls }: Target, { methods }: Signature): string | undefined {
  const at = calls.findIndex(({ isAssumed }) => isAssumed);
  return at < 0 ? undefined : `${at > 0 ? 'method' : methods ? 'class' : 'function'} ${calls[at].name}`;
}
