export const SCALARS = ['int', 'long', 'double', 'bool', 'string'] as const;

export type Scalar = (typeof SCALARS)[number];

/** `int[][]` is `{ scalar: 'int', depth: 2 }`. */
export interface ValueType {
  scalar: Scalar;
  depth: number;
}

export interface Signature {
  name: string;
  parameters: { name: string; type: ValueType }[];
  returns: ValueType;
}

export function parseType(text: string): ValueType | undefined {
  const [, name, brackets] = /^([a-z]+)((?:\[\])*)$/.exec(text.replaceAll(' ', '')) ?? [];
  const scalar = SCALARS.find((known) => known === name);
  return scalar && { scalar, depth: brackets.length / 2 };
}

export function typeName(type: ValueType): string {
  return type.scalar + '[]'.repeat(type.depth);
}

export function elementOf(type: ValueType): ValueType {
  return { scalar: type.scalar, depth: type.depth - 1 };
}
