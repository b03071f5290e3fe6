/** A case is a list of calls: one of a function, or a class's constructor and then any of its methods. */
import { type Method, methodsOf, resultTypeOf, type Signature } from '../../model/signature.ts';
import { didYouMean } from '../../model/suggest.ts';
import { counted } from '../../model/units.ts';
import { checkValue, type LeafReader, shown, under, type Value, ValueError, valueToJson } from '../../model/values.ts';

export interface Call {
  method: Method;
  /** In the order of the method's parameters. */
  values: Value[];
}

function at<T>(step: string | number, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw under(step, error);
  }
}

function checkNamedArguments(given: unknown, method: Method, read?: LeafReader): Call {
  const names = method.parameters.map(({ name }) => name);
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw new ValueError(`expected the arguments by name ({ ${names.join(', ')} }), got ${shown(given)}`);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown) throw under(unknown, new ValueError(`no such parameter; the function takes ${names.join(', ')}`));
  const values = method.parameters.map(({ name, type }) => {
    if (!Object.hasOwn(given, name)) throw new ValueError(`the argument "${name}" is missing`);
    return at(name, () => checkValue((given as Record<string, unknown>)[name], type, read));
  });
  return { method, values };
}

function checkCall(given: unknown, allowed: Method[], rule: string, read?: LeafReader): Call {
  if (!Array.isArray(given) || typeof given[0] !== 'string')
    throw new ValueError(`expected a name and its arguments, such as [${allowed[0].name}, …], got ${shown(given)}`);
  const method = allowed.find(({ name }) => name === given[0]);
  if (!method) {
    const names = allowed.map(({ name }) => name);
    throw new ValueError(`${rule}, and not ${shown(given[0])}${didYouMean(given[0], names)}`);
  }
  const { name, parameters } = method;
  if (given.length - 1 !== parameters.length)
    throw new ValueError(`${name} takes ${counted(parameters.length, 'argument')}, but is given ${given.length - 1}`);
  const values = parameters.map(({ type }, index) => at(index + 1, () => checkValue(given[index + 1], type, read)));
  return { method, values };
}

export function checkCalls(given: unknown, signature: Signature, read?: LeafReader): Call[] {
  const { name, methods } = signature;
  if (!methods) return [checkNamedArguments(given, signature, read)];
  if (!Array.isArray(given) || given.length === 0)
    throw new ValueError(`expected a list of calls, such as [[${name}], [${methods[0].name}, …]], got ${shown(given)}`);
  const [first, later] = [`the first call must be ${name}`, `a later call must be one of ${name}’s methods`];
  return given.map((call, index) =>
    at(index, () => (index === 0 ? checkCall(call, [signature], first, read) : checkCall(call, methods, later, read))),
  );
}

function argumentsAsJson({ method, values }: Call): string[] {
  return method.parameters.map(({ type }, index) => valueToJson(values[index], type));
}

export function callsToJson(calls: Call[], { parameters, methods }: Signature): string {
  if (methods) return `[${calls.map((call) => `[${[`"${call.method.name}"`, ...argumentsAsJson(call)]}]`)}]`;
  return `{${argumentsAsJson(calls[0]).map((json, index) => `"${parameters[index].name}":${json}`)}}`;
}

/** As a failure names it: `push(2)`. */
export function shownCall(call: Call): string {
  const list = argumentsAsJson(call).join(', ');
  return `${call.method.name}(${list.length > 60 ? `${list.slice(0, 60).toWellFormed()}…` : list})`;
}

/** The answer as JSON: a function's result, or for a class a list with the result of each call. */
export function answerToJson(given: unknown, signature: Signature, calls: Call[], read?: LeafReader): string {
  const jsonOf = (value: unknown, method: Method): string =>
    valueToJson(checkValue(value, resultTypeOf(method), read), resultTypeOf(method));
  if (!signature.methods) return jsonOf(given, signature);
  if (!Array.isArray(given) || given.length !== calls.length)
    throw new ValueError(
      `expected a list of ${counted(calls.length, 'result')}, one for each call, with null where nothing is returned`,
    );
  return `[${calls.map(({ method }, index) => at(index, () => jsonOf(given[index], method)))}]`;
}

export function positionOf({ method }: Call, signature: Signature): number {
  return methodsOf(signature).indexOf(method);
}
