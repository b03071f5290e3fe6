export const BASE_TYPES = ['int', 'long', 'double', 'bool', 'string', 'char', 'ListNode', 'TreeNode'] as const;

/** `void` is only ever what a method returns. A `char` is one ASCII character, and a node's `val` is an `int`. */
export type BaseType = (typeof BASE_TYPES)[number] | 'void';

export type ValueType = ({ kind: BaseType } | { kind: 'array'; element: ValueType }) & {
  /** The innermost type, and the number of arrays around it. */
  scalar: BaseType;
  depth: number;
};

export const NODE_NAMES = ['ListNode', 'TreeNode'] as const;
export type NodeName = (typeof NODE_NAMES)[number];
/** The fields by which a node holds others. */
export const NODE_LINKS: Record<NodeName, string[]> = { ListNode: ['next'], TreeNode: ['left', 'right'] };

export interface Parameter {
  name: string;
  type: ValueType;
}

export interface Method {
  name: string;
  parameters: Parameter[];
  returns: ValueType;
  /** The parameter that a `void` method changes in place, which is then judged as its result. */
  result?: string;
}

/** A function; or, with `methods`, a class, whose own name and parameters are its constructor's. */
export interface Signature extends Method {
  methods?: Method[];
}

export function baseType(kind: BaseType): ValueType {
  return { kind, scalar: kind, depth: 0 };
}

export function arrayOf(element: ValueType): ValueType {
  return { kind: 'array', element, scalar: element.scalar, depth: element.depth + 1 };
}

export function parseType(text: string): ValueType | undefined {
  const [, name, brackets = ''] = /^(\w+)((?:\[\]){0,32})$/.exec(text.replaceAll(' ', '')) ?? [];
  const base = BASE_TYPES.find((known) => known === name);
  return base && (brackets.match(/\[\]/g) ?? []).reduce<ValueType>(arrayOf, baseType(base));
}

export function typeName(type: ValueType): string {
  return type.kind === 'array' ? `${typeName(type.element)}[]` : type.kind;
}

export function isNode({ kind }: ValueType): boolean {
  return kind === 'ListNode' || kind === 'TreeNode';
}

/** All that a case can call. A call names one by its position here, so a constructor is 0. */
export function methodsOf(signature: Signature): Method[] {
  return [signature, ...(signature.methods ?? [])];
}

/** The type of what is judged after a call. */
export function resultTypeOf({ parameters, returns, result }: Method): ValueType {
  return parameters.find(({ name }) => name === result)?.type ?? returns;
}

/** The position of the parameter that is judged after a call, or -1. */
export function changedParameterOf({ parameters, result }: Method): number {
  return parameters.findIndex(({ name }) => name === result);
}

export function usesType(signature: Signature, base: BaseType): boolean {
  return methodsOf(signature).some(({ parameters, returns }) =>
    [returns, ...parameters.map(({ type }) => type)].some(({ scalar }) => scalar === base),
  );
}

export function nodesUsedBy(signature: Signature): NodeName[] {
  return NODE_NAMES.filter((name) => usesType(signature, name));
}

/** A name as it is given, and then as languages spell it: `twoSum`, `two_sum` and `TwoSum`. */
export function spellingsOf(name: string): { given: string; camel: string; snake: string; pascal: string } {
  const joined = name.replace(/(?<=[^_])_+([a-z\d])/gi, (_, first: string) => first.toUpperCase());
  return {
    given: name,
    camel: joined.replace(/^[A-Z]/, (first) => first.toLowerCase()),
    snake: name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase(),
    pascal: joined.replace(/^[a-z]/, (first) => first.toUpperCase()),
  };
}
