// The lists and trees of a function problem, for driver.ts.
export type NodeKind = 'ListNode' | 'TreeNode';
export type NodeClass = new (value: number) => object;
type Node = Record<string, unknown>;

const LINKS: Record<NodeKind, string[]> = { ListNode: ['next'], TreeNode: ['left', 'right'] };

export class ListNode {
  constructor(val = 0, next: ListNode | null = null) {
    this.val = val;
    this.next = next;
  }
  declare val: number;
  declare next: ListNode | null;
}

export class TreeNode {
  constructor(val = 0, left: TreeNode | null = null, right: TreeNode | null = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
  declare val: number;
  declare left: TreeNode | null;
  declare right: TreeNode | null;
}

/** From its values by levels. A solution's own constructor may ignore the value, or leave the links out. */
export function buildNodes(kind: NodeKind, Class: NodeClass, values: (number | null)[]): Node | null {
  const links = LINKS[kind];
  const nodes: Node[] = [];
  for (const [at, value] of values.entries()) {
    if (value === null) continue;
    const node = new Class(value) as Node;
    if (node.val !== value) node.val = value;
    for (const link of links) node[link] = null;
    if (at > 0) nodes[Math.floor((at - 1) / links.length)][links[(at - 1) % links.length]] = node;
    nodes.push(node);
  }
  return nodes[0] ?? null;
}

/** Why it cannot be written. A node that is reached again is in a cycle only if it is still open. */
function faultOf(root: unknown, links: string[]): string | undefined {
  const isOpen = new Map<unknown, boolean>();
  const pending: [node: unknown, isEntering: boolean][] = [[root, true]];
  for (let top = pending.pop(); top; top = pending.pop()) {
    const [node, isEntering] = top;
    if (node === null || node === undefined) continue;
    if (!isEntering) isOpen.set(node, false);
    else if (isOpen.get(node)) return '<cycle>';
    else if (!isOpen.has(node)) {
      if (!('val' in Object(node))) return `<${Object(node).constructor?.name}>`;
      isOpen.set(node, true);
      pending.push([node, false]);
      for (const link of links) pending.push([(node as Node)[link], true]);
    }
  }
  return undefined;
}

export function nodesJson(kind: NodeKind, root: unknown, valueJson: (value: unknown) => string): string {
  const links = LINKS[kind];
  const fault = faultOf(root, links);
  if (fault) return fault;
  const levels = [root as Node | undefined];
  for (const node of levels) if (node) for (const link of links) levels.push(node[link] as Node | undefined);
  while (levels.length > 0 && !levels.at(-1)) levels.pop();
  return `[${levels.map((node) => valueJson(node?.val))}]`;
}
