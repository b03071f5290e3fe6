import type { BaseType } from '../model/signature.ts';

/** What the drivers of C++ and Rust call each type. A call never names `void`. */
export const WIRE_NAMES: Record<BaseType, string> = {
  int: 'Int',
  long: 'Long',
  double: 'Double',
  bool: 'Bool',
  string: 'Text',
  char: 'Char',
  ListNode: 'List',
  TreeNode: 'Tree',
  void: 'void',
};
