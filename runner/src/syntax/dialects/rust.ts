import { type Dialect, memberTerm, type Node, namesIn, nameTerm, pathOf, type Reader, visit } from '../dialect.ts';
import type { SyntaxNode } from '../tree.ts';

function readUse(node: Node, from: string[], reader: Reader): void {
  if (node?.type === 'use_list') for (const part of node.parts) readUse(part, from, reader);
  else if (node?.type === 'scoped_use_list')
    readUse(node.field('list'), [...from, ...pathOf(node.field('path')?.text)], reader);
  else if (node) {
    const typed = node.type === 'use_as_clause' ? node.field('path') : node;
    const parts = [...from, ...pathOf(typed?.text)].filter((part, at) => at === 0 || part !== 'self');
    const path = parts.filter((part) => part !== '*');
    reader.import(path);
    reader.alias(node.field('alias')?.text ?? parts[parts.length - 1], path);
  }
}

/** The grammar leaves what a macro is given as bare tokens. Most are a list of expressions, or statements. */
function readTokens(node: SyntaxNode, reader: Reader): void {
  if (!/^macro_(invocation|rule)$/.test(node.parent?.type ?? '')) return;
  const inner = node.text.slice(1, -1).replace(/\$(?=\w)/g, '_');
  for (const text of [`fn f() { [${inner}\n] }`, `fn f() { ${inner}\n}`]) {
    const { root, errorLine } = reader.parse(text, node.line);
    const body = root.parts[0]?.field('body');
    if (errorLine !== undefined || !body) continue;
    body.parent = node;
    node.children.splice(0, node.children.length, body);
    return;
  }
  reader.opaque();
}

export const rust: Dialect = {
  grammar: 'rust',
  constructs: {
    for: 'for_expression',
    while: 'while_expression loop_expression',
    break: 'break_expression',
    continue: 'continue_expression',
    if: 'if_expression',
    switch: 'match_expression',
    lambda: 'closure_expression',
    assignment: 'assignment_expression compound_assignment_expr',
    global: 'static_item',
  },
  onlyIf: { static_item: (node) => node.child('mutable_specifier') !== undefined },
  scopes: 'block for_expression closure_expression match_arm',
  needsSelf: true,
  importsByName: true,
  types: ['Vec slice', 'String str', 'HashMap BTreeMap', 'HashSet BTreeSet', 'VecDeque'],
  visitors: {
    use_declaration: (node, reader) => readUse(node.field('argument'), [], reader),
    extern_crate_declaration: (node, reader) => reader.import(pathOf(node.field('name')?.text)),
    mod_item: (node, reader) => reader.namespace(node.field('name')),
    ...visit('struct_item enum_item trait_item', (node, reader) => reader.class(node.field('name'))),
    impl_item: (node, reader) => reader.class(node.field('type')?.field('type') ?? node.field('type')),
    function_item: (node, reader) => reader.function(node.field('name')),
    field_declaration: (node, reader) => reader.variable(node.field('name'), { type: node.field('type') }),
    ...visit('let_declaration let_condition parameter for_expression match_arm closure_parameters', (node, reader) => {
      const pattern = node.type === 'closure_parameters' ? node : node.field('pattern');
      const isWhole = pattern?.type === 'identifier' && node.type !== 'for_expression' && node.type !== 'match_arm';
      for (const name of namesIn(pattern, ['identifier', 'shorthand_field_identifier']))
        if (name.parent?.type !== 'scoped_identifier')
          reader.variable(name, isWhole ? { value: node.field('value'), type: node.field('type') } : {});
    }),
    call_expression: (node, reader) => reader.call(node.field('function')),
    macro_invocation: (node, reader) => reader.call(node.field('macro')),
    token_tree: readTokens,
    ...visit('identifier scoped_identifier scoped_type_identifier', (node, reader) => {
      const isName = node.role === 'name' || node.role === 'path' || node.parent?.type.startsWith('token_');
      if (!isName && !node.ancestor('use_declaration')) reader.mention();
    }),
  },
  term(node) {
    const { type, text } = node;
    if (type === 'self' || (type.endsWith('identifier') && text === 'Self')) return { is: 'self' };
    if (/^((type_)?identifier|primitive_type|crate|super)$/.test(type)) return nameTerm(node);
    if (/^scoped_(type_)?identifier$/.test(type))
      return node.field('path')
        ? memberTerm(node.field('path'), node.field('name'))
        : { is: 'wrapper', of: node.field('name') };
    if (type === 'field_expression') return memberTerm(node.field('value'), node.field('field'));
    if (type === 'struct_expression') return { is: 'result', of: node.field('name') };
    if (type === 'call_expression' && node.field('function')?.field('name')?.text === 'new')
      return { is: 'result', of: node.field('function')?.field('path') };
    if (type === 'macro_invocation' && node.field('macro')?.text === 'vec') return { is: 'literal', type: 'Vec' };
    if (/^reference_(type|expression)$/.test(type)) return { is: 'wrapper', of: node.parts.at(-1) };
    return /^(parenthesized_expression|generic_(function|type))$/.test(type)
      ? { is: 'wrapper', of: node.parts[0] }
      : undefined;
  },
};
