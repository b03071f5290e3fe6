import type { Signature, ValueType } from '../../model/signature.ts';

const ZEROS = { int: '0', long: '0', double: '0', bool: 'false', string: "''" };

export function zeroOf({ scalar, depth }: ValueType): string {
  return depth > 0 ? '[]' : ZEROS[scalar];
}

export function longNote({ parameters }: Signature): string {
  const takesLong = parameters.some(({ type }) => type.scalar === 'long');
  return takesLong
    ? '// 64-bit integers arrive as numbers, or all as bigints if one in the case is beyond 2^53.\n'
    : '';
}
