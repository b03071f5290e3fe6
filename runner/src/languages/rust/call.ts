/** The statements that call a solution, in each of the ways that it may be written. */
import { type Method, type Signature, spellingsOf, type ValueType } from '../../model/signature.ts';
import { WIRE_NAMES } from '../wire-names.ts';
import { CRATE } from './rustc.ts';

const MAX_CANDIDATES = 4;

function literalOf({ scalar, depth }: ValueType): string {
  return `(umpire_driver::Scalar::${WIRE_NAMES[scalar]}, ${depth})`;
}

function argumentsOf({ parameters, result }: Method): string {
  return parameters
    .map(({ name, type }) => `umpire_call.${name === result ? 'changed' : 'argument'}(${literalOf(type)})`)
    .join(', ');
}

function statementsFor(method: Method, callee: string): string {
  const put =
    method.returns.kind === 'void' ? 'put_changed()' : `put_returned(${literalOf(method.returns)}, umpire_result)`;
  return `let umpire_result = ${callee}(${argumentsOf(method)}); umpire_call.${put};`;
}

/** The name as the code spells it, as a raw identifier because it may be a keyword. */
function spellingIn(code: string, name: string): string {
  const spellings = Object.values(spellingsOf(name));
  return `r#${spellings.find((word) => new RegExp(`\\bfn\\s+(r#)?${word}\\b`).test(code)) ?? name}`;
}

function classCalls(methods: Method[], code: string, made: string): string {
  const arms = methods.map(
    (method, at) => `${at + 1} => { ${statementsFor(method, `umpire_object.${spellingIn(code, method.name)}`)} }`,
  );
  return `let umpire_calls = umpire_call.count();
umpire_call.count();
let umpire_object = Box::leak(Box::new(${made}));
umpire_call.put("[null");
for _ in 1..umpire_calls {
umpire_call.put(",");
match umpire_call.count() {\n${arms.join('\n')}\n_ => {}\n}
}
umpire_call.put("]");`;
}

/** The call that nearly every solution takes, which needs no listing. */
export function usualCall(signature: Signature, code: string): string {
  const { name, methods } = signature;
  if (methods) return classCalls(methods, code, `${name}::new(${argumentsOf(signature)})`);
  return statementsFor(signature, `${/\bimpl\s+Solution\b/.test(code) ? 'Solution::' : ''}${spellingIn(code, name)}`);
}

/** The owner and the name of each listed function that is some spelling of `name`, the least nested first. */
function pathsIn(listing: string, name: string): string[][] {
  const spellings = Object.values(spellingsOf(name));
  const own = new RegExp(`\\b${CRATE}::`, 'g');
  return Array.from(listing.matchAll(/^; (.+)::(\w+)\n(?:;.*\n)*define /gm))
    .filter(([, owner, last]) => spellings.includes(last) && owner.replace('<', '').startsWith(CRATE))
    .map(([, owner, last]) => [`${owner}::`.replace(own, 'crate::').slice(0, -2), `r#${last}`])
    .sort(([a], [b]) => a.length - b.length)
    .slice(0, MAX_CANDIDATES);
}

function typeIn(owner: string): string | undefined {
  return /^<([^ >]+)/.exec(owner)?.[1];
}

function valuesOf(type: string): string[] {
  return [`${type}::new()`, `${type}::default()`, `(${type} {})`];
}

/** The ways to call what the compiler listed. */
export function listedCalls(signature: Signature, code: string, listing: string): string[] {
  const { name, methods, parameters } = signature;
  if (methods) {
    const types = pathsIn(listing, methods[0]?.name ?? 'new').flatMap(([owner]) => typeIn(owner) ?? []);
    return [...new Set([name, ...types.filter((type) => type.endsWith(`::${spellingsOf(name).pascal}`))])]
      .flatMap((type) => (parameters.length > 0 ? [`${type}::new(${argumentsOf(signature)})`] : valuesOf(type)))
      .map((made) => classCalls(methods, code, made));
  }
  return pathsIn(listing, name)
    .flatMap(([owner, last]) => {
      const type = typeIn(owner);
      return [`${owner}::${last}`, ...(type ? valuesOf(type) : []).map((receiver) => `${receiver}.${last}`)];
    })
    .map((callee) => statementsFor(signature, callee));
}
