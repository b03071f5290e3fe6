/** Finds a solution's function or class, and writes the code that hands it to the driver. */
import { changedParameterOf, type Method, type Signature, spellingsOf, type ValueType } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import { DRIVER_PACKAGE } from './library.ts';
import type { Declared, Outline } from './outline.ts';
import { NODE_TYPES, starter } from './starter.ts';

export interface Entry extends Declared {
  outline: Outline;
}

export function functionsOf(outlines: Outline[]): Entry[] {
  return outlines.flatMap((outline) => outline.functions.map((declared) => ({ ...declared, outline })));
}

/** Those with the first of these names that any has. */
function named(entries: Entry[], names: string[]): Entry[] {
  const found = names.find((text) => entries.some(({ name }) => name.text === text));
  return entries.filter(({ name }) => name.text === found);
}

/** `*Stack[int]` is a `Stack`. */
function typeNameOf(type: string): string {
  return type.replace(/^\*|\[.*/gs, '');
}

/** A type without a constructor is an entry without a name, and starts as its zero value. */
function constructorsOf(outlines: Outline[], { name, parameters }: Signature): Entry[] {
  const { given, pascal, camel } = spellingsOf(name);
  const types = [given, pascal, camel];
  const makers = functionsOf(outlines).filter(({ receiver, returns }) => !receiver && returns);
  const ofClass = makers.filter(({ returns }) => types.includes(typeNameOf(returns)));
  const names = ['Constructor', `New${pascal}`, `new${pascal}`, 'constructor', 'New'];
  const zeros = outlines.flatMap((outline) =>
    outline.names
      .filter((type) => types.includes(type) && parameters.length === 0)
      .map((returns) => ({ name: { text: '', start: 0, end: 0 }, receiver: '', returns, outline })),
  );
  const ranks = [
    named(ofClass, names),
    ofClass.filter((maker) => /^(constructor|new)/i.test(maker.name.text)),
    named(makers, [...names.slice(0, -1), ...types]),
    zeros,
  ];
  return ranks.find((entries) => entries.length > 0) ?? [];
}

/** The functions that could be the one wanted, free ones first; or the constructors of the class. */
export function candidatesOf(outlines: Outline[], signature: Signature): Entry[] {
  if (signature.methods) return constructorsOf(outlines, signature);
  const names = Object.values(spellingsOf(signature.name));
  const all = functionsOf(outlines);
  const free = named(
    all.filter(({ receiver }) => !receiver),
    names,
  );
  return free.length > 0 ? free : named(all, names);
}

export function missing(what: string, signature: Signature): CompileError {
  return new CompileError(`There is no ${what}. Expected:\n${starter(signature)}`);
}

function methodLiteral(method: Method, callee: string): string {
  const { name, parameters, returns } = method;
  const literal = ({ scalar, depth }: ValueType): string => `umpireDriver.Type{"${scalar}", ${depth}}`;
  const fields = [
    JSON.stringify(name),
    `func() interface{} { return ${callee} }`,
    `[]umpireDriver.Type{${parameters.map(({ type }) => literal(type)).join(', ')}}`,
    literal(returns),
    changedParameterOf(method),
  ];
  return `umpireDriver.Method{${fields.join(', ')}}`;
}

function classArguments({ name, returns }: Entry, members: Outline[], signature: Signature): string[] {
  const all = functionsOf(members).filter(({ receiver }) => receiver);
  const own = all.filter(({ receiver }) => receiver === typeNameOf(returns));
  const methods = (signature.methods ?? []).map((method) => {
    const spellings = spellingsOf(method.name);
    const names = [spellings.pascal, ...Object.values(spellings)];
    // Another type's method may be promoted from an embedded field, or stand behind an interface.
    const [found] = [...named(own, names), ...named(all, names)];
    if (!found) throw missing(`method called ${spellings.pascal}`, signature);
    return methodLiteral(method, `umpireReceiver.${found.name.text}`);
  });
  const maker = name.text || `func() (zero ${returns}) { return }`;
  return ['&umpireReceiver', methodLiteral(signature, maker), ...methods];
}

/** `members` are the files of the entry's package. */
export function callerOf(entry: Entry, members: Outline[], signature: Signature): string {
  const receiver = signature.methods ? entry.returns : entry.receiver;
  const words = signature.methods
    ? classArguments(entry, members, signature)
    : [methodLiteral(signature, `${receiver && 'umpireReceiver.'}${entry.name.text}`)];
  const declared = members.flatMap(({ names }) => names);
  const run = `umpireDriver.${signature.methods ? 'Class' : 'Function'}`;
  return [
    `import umpireDriver "${DRIVER_PACKAGE}"`,
    ...Object.entries(NODE_TYPES).flatMap(([name, definition]) => (declared.includes(name) ? [] : definition)),
    receiver && `var umpireReceiver ${receiver}`,
    `func main() { ${run}(${[JSON.stringify(starter(signature)), ...words].join(', ')}) }`,
  ].join('\n');
}
