/** What practice sites put around a function solution. It is imported with a glob, which the solution's own names hide. */
import { NODE_NAMES } from '../../model/signature.ts';
import { suppliedNode } from './nodes.ts';

const IMPORTS = [
  ...'BinaryHeap BTreeMap BTreeSet HashMap HashSet LinkedList VecDeque'
    .split(' ')
    .map((name) => `collections::${name}`),
  ...'cell::RefCell rc::Rc cmp cmp::max cmp::min cmp::Ordering cmp::Reverse mem'.split(' '),
];

const ITEMS = [
  ...IMPORTS.map((path) => [path.replace(/.*:/, ''), `pub use std::${path};`]),
  ...NODE_NAMES.map((name) => [name, suppliedNode(name)]),
  ['Solution', 'pub struct Solution;'],
];

export function declares(code: string, name: string): boolean {
  return new RegExp(`(\\b(struct|enum|type|trait|mod)|^(pub )?fn)\\s+${name}\\b`, 'm').test(code);
}

/** The items that the code names and does not declare. Two globs that offer different items of one name would clash. */
export function preludeFor(code: string): string {
  const isOwn = (name: string): boolean => declares(code, name) || (name === 'Ordering' && /\batomic::\*/.test(code));
  return ITEMS.filter(([name]) => new RegExp(`\\b${name}\\b`).test(code) && !isOwn(name))
    .map(([, item]) => `${item}\n`)
    .join('');
}
