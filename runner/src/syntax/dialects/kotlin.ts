import { type Dialect, memberTerm, nameTerm, pathOf, visit } from '../dialect.ts';
import type { SyntaxNode } from '../tree.ts';
import { JAVA_TYPES } from './java.ts';

function initialValue(declaration: SyntaxNode | undefined): SyntaxNode | undefined {
  return (
    declaration?.child('=') && declaration.children[declaration.children.findIndex(({ type }) => type === '=') + 1]
  );
}

export const kotlin: Dialect = {
  grammar: 'kotlin',
  constructs: {
    for: 'for_statement',
    while: 'while_statement',
    do: 'do_while_statement',
    // The grammar reads these two keywords as names.
    break: 'identifier:break label:break@',
    continue: 'identifier:continue label:continue@',
    if: 'if_expression',
    switch: 'when_expression',
    try: 'try_expression',
    throw: 'throw_expression',
    lambda: 'lambda_literal anonymous_function',
    class: 'class_declaration',
    assignment: 'assignment unary_expression',
    global: 'property_declaration',
  },
  onlyIf: {
    unary_expression: (node) => node.child('++', '--') !== undefined,
    property_declaration: (node) => node.parent?.type === 'source_file' && node.child('var') !== undefined,
  },
  scopes: 'block for_statement lambda_literal anonymous_function',
  callsSkipVariables: true,
  importsByName: true,
  prelude: [['kotlin'], ['kotlin', 'collections'], ['kotlin', 'io'], ['kotlin', 'text'], ['java', 'lang']],
  types: JAVA_TYPES,
  visitors: {
    import(node, reader) {
      const path = pathOf(node.parts[0]?.text);
      reader.import(path);
      reader.alias(node.child('*') ? '*' : (node.parts[1]?.text ?? path[path.length - 1]), path);
    },
    ...visit('class_declaration object_declaration', (node, reader) => reader.class(node.field('name'))),
    function_declaration(node, reader) {
      const list = node.child('function_value_parameters');
      const count = (type: string): number => list?.children.filter((child) => child.type === type).length ?? 0;
      const isOpen = /\bvararg\b/.test(list?.text ?? '');
      reader.function(node.field('name'), {
        arity: isOpen ? [0, Infinity] : [count('parameter') - count('='), count('parameter')],
        owner: node.child('.') ? '*' : undefined,
      });
    },
    ...visit('variable_declaration parameter class_parameter', (node, reader) =>
      reader.variable(node.child('identifier'), {
        type: node.child('user_type', 'nullable_type', 'function_type'),
        value: node.parent?.type === 'property_declaration' ? initialValue(node.parent) : undefined,
      }),
    ),
    call_expression(node, reader) {
      // In `f(1) { … }` the block is the last argument, although the grammar shows a second call.
      if (node.parts[0].type === 'call_expression') return;
      const blocks = [node, node.parent].filter((one) => one?.type === node.type && one.child('annotated_lambda'));
      reader.call(node.parts[0], (node.child('value_arguments')?.parts.length ?? 0) + blocks.length);
    },
    infix_expression: (node, reader) => reader.call(memberTerm(node.parts[0], node.parts[1]), 1),
    callable_reference: (node, reader) => reader.call(node),
    navigation_expression: (node, reader) => (node.child('::') ? reader.call(node) : reader.mention()),
    user_type: (_, reader) => reader.mention(),
  },
  term(node) {
    const { type, parts } = node;
    if (type === 'identifier') return nameTerm(node);
    if (type === 'this_expression') return { is: 'self' };
    if (type === 'super_expression') return { is: 'super' };
    if (type === 'user_type' && node.child('.')) return { is: 'module', path: pathOf(node.text.replace(/<.*/s, '')) };
    if (type === 'navigation_expression' || (type === 'callable_reference' && parts.length > 1))
      return memberTerm(parts[0], parts.at(-1));
    if (type === 'call_expression') return { is: 'result', of: parts[0] };
    if (/^(parenthesized_expression|user_type|nullable_type|callable_reference|unary_expression)$/.test(type))
      return { is: 'wrapper', of: parts[0] };
    return type === 'string_literal' ? { is: 'literal', type: 'String' } : undefined;
  },
};
