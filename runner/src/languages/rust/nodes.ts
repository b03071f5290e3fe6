/** The node types as practice sites define them, and how the driver makes and reads these or a solution's own. */
import { NODE_LINKS, type NodeName } from '../../model/signature.ts';
import { captures } from '../conventions.ts';
import { WIRE_NAMES } from '../wire-names.ts';

export const NODES = {
  ListNode: `#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListNode {
    pub val: i32,
    pub next: Option<Box<ListNode>>,
}`,
  TreeNode: `#[derive(Debug, PartialEq, Eq)]
pub struct TreeNode {
    pub val: i32,
    pub left: Option<Rc<RefCell<TreeNode>>>,
    pub right: Option<Rc<RefCell<TreeNode>>>,
}`,
};

export function suppliedNode(name: NodeName): string {
  const [definition, links] = [NODES[name], NODE_LINKS[name]];
  const fields = links.map((link) => `${link}: None`).join(', ');
  return `${definition.replaceAll('Rc<RefCell', 'std::rc::Rc<std::cell::RefCell')}
impl ${name} { pub fn new(val: i32) -> Self { ${name} { val, ${fields} } } }`;
}

/** An expression for a node with no children. Further fields are set by its own `new`, if that takes only the value. */
function leafOf(name: NodeName, path: string, fields: string[], code: string): string {
  const links = NODE_LINKS[name];
  const hasNew = new RegExp(
    `\\bimpl\\b[^{;]*\\b${name}\\b(?:(?!\\bimpl\\b)[^])*?\\bfn\\s+new\\s*\\([^,()]+,?\\s*\\)`,
  ).test(code);
  if (hasNew && fields.length > links.length + 1) return `${path}::new(umpire_value as _)`;
  const values = fields.map((field) => `${field}: ${field === 'val' ? 'umpire_value as _' : 'Default::default()'}`);
  return `${path} { ${values.join(', ')} }`;
}

/** Implements the driver's trait for the type at `path`. `code` has its definition, unless it is supplied. */
export function nodeImplementation(name: NodeName, path: string, code: string): string {
  const [scalar, links] = [WIRE_NAMES[name], NODE_LINKS[name]];
  const [, generics, body] = new RegExp(`\\bstruct\\s+${name}\\b\\s*(<)?[^{;]*\\{([^}]*)`).exec(code) ?? [];
  const fields = body ? captures(body, /\b(\w+)\s*:(?!:)/g) : ['val', ...links];
  const attached = links.map(
    (link, side) => `umpire_node.${link} = umpire_children[${side}].take().map(umpire_driver::Pointer::wrap);`,
  );
  const children = links.map((link) => `self.${link}.as_ref().map(umpire_driver::Pointer::node)`);
  return `impl umpire_driver::Node for ${path}${generics ? '<i32>' : ''} {
    const SCALAR: umpire_driver::Scalar = umpire_driver::Scalar::${scalar};
    fn make(umpire_value: i32, mut umpire_children: [Option<Self>; 2]) -> Self {
        let mut umpire_node: Self = ${leafOf(name, path, fields, code)};
        ${attached.join(' ')}
        umpire_node
    }
    fn value(&self) -> i64 { self.val as i64 }
    fn children(&self) -> [Option<&Self>; 2] { [${children[0]}, ${children[1] ?? 'None'}] }
}`;
}
