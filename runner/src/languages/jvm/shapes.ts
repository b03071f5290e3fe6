/**
 * Which JVM types may stand for a problem's types. A shape tells Arguments.java what to build: `[` for each array and
 * `*` for each list, the letter of the problem's type, and then the declared element. That is a letter, in lower case
 * for a boxed type, or `@` and a class's name.
 */
import { type BaseType, baseType, isNode, type ValueType, type Method as Wanted } from '../../model/signature.ts';
import type { ClassFile, Method } from './class-file.ts';

interface Declared {
  containers: string;
  element: string;
}

/** Each type's own letter, and the elements that may be declared for it. */
const TYPES: Record<BaseType, { letter: string; passed: string; returned: string }> = {
  int: { letter: 'I', passed: 'IJDijd', returned: 'BSIJFDbsijfd' },
  long: { letter: 'J', passed: 'IJDijd', returned: 'BSIJFDbsijfd' },
  double: { letter: 'D', passed: 'Dd', returned: 'BSIJFDbsijfd' },
  bool: { letter: 'Z', passed: 'Zz', returned: 'Zz' },
  string: { letter: 'T', passed: 'T', returned: 'TCc' },
  char: { letter: 'C', passed: 'TCc', returned: 'TCc' },
  ListNode: { letter: 'L', passed: '', returned: '' },
  TreeNode: { letter: 'N', passed: '', returned: '' },
  void: { letter: 'V', passed: '', returned: '' },
};
const CLASS_LETTERS: Record<string, string> = {
  'java/lang/Byte': 'b',
  'java/lang/Short': 's',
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
/** `Object` or a type variable. */
const ANY = '?';
const LISTS = /^java\/(util\/(List|ArrayList|Collection)|lang\/Iterable)$/;
const COLLECTIONS = /^(java\/util|kotlin\/collections)\/\w*(List|Set|Queue|Deque|Stack|Vector)$/;

/** The types of a method's parameters, and last of its result. */
function declaredBy({ generic }: Method): Declared[] {
  const types = generic.slice(generic.indexOf('(')).split('^')[0];
  const tokens: string[] = types.match(/[LT.][^<;]*|[^()+-]/g) ?? [];
  const bare = (element: string): Declared => ({ containers: '', element });
  const inside = (container: string, { containers, element } = bare(ANY)): Declared => ({
    containers: container + containers,
    element,
  });
  const next = (): Declared => {
    const token = tokens.shift() ?? '';
    if (token === '[') return inside('[', next());
    if (token.length === 1) return bare(token === '*' ? ANY : token);
    let name = token.slice(1);
    const typeArguments: Declared[] = [];
    while (tokens.length > 0 && tokens[0] !== ';') {
      if (/^[<>.]/.test(tokens[0])) name += tokens.shift()?.replace('.', '$').replace(/[<>]/, '');
      else typeArguments.push(next());
    }
    tokens.shift();
    if (token[0] === 'T' || name === 'java/lang/Object') return bare(ANY);
    if (LISTS.test(name)) return inside('*', typeArguments[0]);
    if (COLLECTIONS.test(name)) return inside(OTHER_COLLECTION, typeArguments[0]);
    return bare(CLASS_LETTERS[name] ?? `@${name.replaceAll('/', '.')}`);
  };
  const declared: Declared[] = [];
  while (tokens.length > 0) declared.push(next());
  return declared;
}

/** A class of the solution's may have any name, if it has a node's links. */
function isNodeClass(element: string, { scalar }: ValueType, classes: ClassFile[]): boolean {
  if (element.split(/[@.$]/).at(-1) === scalar) return true;
  const fields = classes.find(({ name }) => `@${name}` === element)?.fields ?? [];
  return (scalar === 'ListNode' ? ['next'] : ['left', 'right']).every((link) => fields.includes(link));
}

function shapeToPass({ containers, element }: Declared, type: ValueType, classes: ClassFile[]): string | undefined {
  const { letter, passed } = TYPES[type.scalar];
  if (containers.length !== type.depth || containers.includes(OTHER_COLLECTION)) return undefined;
  if (isNode(baseType(type.scalar)))
    return isNodeClass(element, type, classes) ? containers + letter + element : undefined;
  if (element === ANY) return containers + letter + (letter === 'T' ? letter : letter.toLowerCase());
  return passed.includes(element) ? containers + letter + element : undefined;
}

function canReturn({ containers, element }: Declared, { scalar, depth }: ValueType): boolean {
  if (scalar === 'void') return true;
  // Only the value can tell whether such a type is right.
  if (element === ANY || element.startsWith('@')) return containers.length <= depth;
  return containers.length === depth && TYPES[scalar].returned.includes(element);
}

/** The shapes to pass to a method, unless it does not fit. */
export function argumentShapes(method: Method, wanted: Wanted, classes: ClassFile[]): string[] | undefined {
  const { parameters, returns } = wanted;
  const declared = declaredBy(method);
  if (declared.length !== parameters.length + 1) return undefined;
  if (method.name !== '<init>' && !canReturn(declared[parameters.length], returns)) return undefined;
  const shapes = parameters.flatMap(({ type }, index) => shapeToPass(declared[index], type, classes) ?? []);
  return shapes.length === parameters.length ? shapes : undefined;
}

/** A type in arrays, without a declared element. */
export function plainShape({ scalar, depth }: ValueType): string {
  return '['.repeat(depth) + TYPES[scalar].letter;
}

/** Whether it takes the very types that the starter does. */
export function takesPlainTypes(method: Method, { parameters }: Wanted): boolean {
  const declared = declaredBy(method);
  return parameters.every(({ type }, index) => {
    const { containers, element } = declared[index];
    return element.startsWith('@') || containers + element === plainShape(type);
  });
}
