/**
 * Which JVM types may stand for a problem's types. A shape is a type as Arguments.java builds it: `[` for each array
 * and `*` for each list, then the element's letter, which is in lower case for a boxed one.
 */
import type { BaseType, Signature, ValueType } from '../../model/signature.ts';
import type { Method } from './class-file.ts';

const LETTERS: Record<BaseType, string> = { int: 'I', long: 'J', double: 'D', bool: 'Z', string: 'T' };
const CLASS_LETTERS: Record<string, string> = {
  'java/lang/Integer': 'i',
  'java/lang/Long': 'j',
  'java/lang/Double': 'd',
  'java/lang/Float': 'f',
  'java/lang/Boolean': 'z',
  'java/lang/Character': 'c',
  'java/lang/String': 'T',
};
/** A collection that can be returned, but that the driver does not build. */
const OTHER_COLLECTION = '+';
/** Only the value can tell whether such a type is right. */
const UNKNOWN = '?';
const LISTS = /^java\/(util\/(List|ArrayList|Collection)|lang\/Iterable)$/;
const COLLECTIONS = /^(java\/util|kotlin\/collections)\/\w*(List|Set|Queue|Deque|Stack|Vector)$/;
const NUMBERS = 'BSIJFDijfd';
const RETURNABLE: Record<BaseType, string> = {
  int: NUMBERS,
  long: NUMBERS,
  double: NUMBERS,
  bool: 'Zz',
  string: 'TCc',
};
/** Reflection widens these as a call in the source would. */
const WIDER: Partial<Record<BaseType, string>> = { int: 'JD', long: 'D' };

/** The shapes of a method's parameters, and last of its result. */
function shapesOf({ generic }: Method): string[] {
  const types = generic.slice(generic.indexOf('(')).split('^')[0];
  const tokens: string[] = types.match(/[LT.][^<;]*|[^()+-]/g) ?? [];
  const next = (): string => {
    const token = tokens.shift() ?? '';
    if (token === '[') return `[${next()}`;
    if (token.length === 1) return token === '*' ? UNKNOWN : token;
    const typeArguments: string[] = [];
    while (tokens.length > 0 && tokens[0] !== ';') {
      if (/^[<>.]/.test(tokens[0])) tokens.shift();
      else typeArguments.push(next());
    }
    tokens.shift();
    const name = token.slice(1);
    const element = typeArguments[0] ?? UNKNOWN;
    if (LISTS.test(name)) return `*${element}`;
    return COLLECTIONS.test(name) ? OTHER_COLLECTION + element : (CLASS_LETTERS[name] ?? UNKNOWN);
  };
  const shapes: string[] = [];
  while (tokens.length > 0) shapes.push(next());
  return shapes;
}

function plainShape({ scalar, depth }: ValueType): string {
  return '['.repeat(depth) + LETTERS[scalar];
}

function shapeToPass(declared: string, type: ValueType): string | undefined {
  if (type.depth === 0 && WIDER[type.scalar]?.includes(declared)) return plainShape(type);
  return declared.replaceAll('*', '[').toUpperCase() === plainShape(type) ? declared : undefined;
}

function canReturn(declared: string, { scalar, depth }: ValueType): boolean {
  const [ownDepth, element] = [declared.length - 1, declared.slice(-1)];
  return element === UNKNOWN ? ownDepth <= depth : ownDepth === depth && RETURNABLE[scalar].includes(element);
}

/** The shapes to pass to a method, unless it does not fit the signature. */
export function argumentShapes(method: Method, { parameters, returns }: Signature): string[] | undefined {
  const declared = shapesOf(method);
  if (declared.length !== parameters.length + 1 || !canReturn(declared[parameters.length], returns)) return undefined;
  const shapes = parameters.flatMap(({ type }, index) => shapeToPass(declared[index], type) ?? []);
  return shapes.length === parameters.length ? shapes : undefined;
}

/** Whether it takes the very types that the starter does. */
export function takesPlainTypes(method: Method, { parameters }: Signature): boolean {
  const declared = shapesOf(method);
  return parameters.every(({ type }, index) => declared[index] === plainShape(type));
}
