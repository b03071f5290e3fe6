import { C_STATEMENTS, type Dialect, memberTerm, nameTerm, pathOf, visit } from '../dialect.ts';

export const csharp: Dialect = {
  grammar: 'c-sharp',
  constructs: {
    ...C_STATEMENTS,
    for: 'for_statement foreach_statement',
    comprehension: 'query_expression',
    goto: 'goto_statement',
    ternary: 'conditional_expression',
    switch: 'switch_statement switch_expression',
    try: 'try_statement',
    throw: 'throw_statement throw_expression',
    lambda: 'lambda_expression anonymous_method_expression',
    class: 'class_declaration record_declaration',
    assignment: 'assignment_expression prefix_unary_expression postfix_unary_expression',
    global: 'field_declaration',
    slice: 'range_expression',
    yield: 'yield_statement',
  },
  onlyIf: {
    prefix_unary_expression: (node) => node.child('++', '--') !== undefined,
    postfix_unary_expression: (node) => node.child('++', '--') !== undefined,
    field_declaration: ({ parts }) =>
      parts.some(({ text }) => text === 'static') && !parts.some(({ text }) => text === 'readonly'),
  },
  scopes: 'block for_statement foreach_statement lambda_expression',
  importsByName: true,
  prelude: [['System']],
  types: ['List IList', 'Dictionary IDictionary', 'HashSet ISet', 'String string', 'StringBuilder', 'Stack', 'Queue'],
  visitors: {
    using_directive(node, reader) {
      const path = pathOf(node.parts.at(-1)?.text.replace(/^global::|<.*/gs, ''));
      reader.import(path);
      reader.alias(node.field('name')?.text ?? '*', path);
    },
    ...visit('class_declaration struct_declaration interface_declaration record_declaration', (node, reader) =>
      reader.class(node.field('name')),
    ),
    ...visit('method_declaration local_function_statement constructor_declaration', (node, reader) => {
      const list = node.field('parameters');
      const all = list?.parts.filter(({ type }) => type === 'parameter') ?? [];
      const least = all.filter((one) => !one.child('=')).length;
      const isExtension = /^this\s/.test(all[0]?.text ?? '');
      reader.function(node.field('name'), {
        arity: [least - Number(isExtension), list?.child('params') ? Infinity : all.length],
        owner: isExtension ? '*' : undefined,
      });
    }),
    variable_declarator: (node, reader) =>
      reader.variable(node.field('name'), { value: node.parts[1], type: node.parent?.field('type') }),
    ...visit(
      'parameter parameter_list property_declaration declaration_expression declaration_pattern foreach_statement',
      (node, reader) => reader.variable(node.field('name') ?? node.field('left'), { type: node.field('type') }),
    ),
    implicit_parameter: (node, reader) => reader.variable(node),
    invocation_expression: (node, reader) => reader.call(node.field('function'), node.field('arguments')?.parts.length),
    object_creation_expression: (node, reader) => reader.call(node.field('type')),
    member_access_expression: (_, reader) => reader.mention(),
    ...visit('identifier generic_name qualified_name', (node, reader) => {
      const isValue = /^(argument|variable_declarator)$/.test(node.parent?.type ?? '') && !node.role;
      if (isValue || node.role === 'type') reader.mention();
    }),
  },
  term(node) {
    const { type, parts } = node;
    if (type === 'identifier' || type === 'predefined_type') return nameTerm(node);
    if (type === 'member_access_expression' || type === 'qualified_name')
      return memberTerm(node.children[0], node.field('name'));
    if (type === 'conditional_access_expression') return memberTerm(parts[0], parts[1]?.field('name'));
    if (type === 'this') return { is: 'self' };
    if (type === 'base') return { is: 'super' };
    if (type === 'object_creation_expression') return { is: 'result', of: node.field('type') };
    if (type === 'alias_qualified_name') return { is: 'wrapper', of: node.field('name') };
    if (/^(parenthesized_expression|generic_name|nullable_type)$/.test(type)) return { is: 'wrapper', of: parts[0] };
    return type === 'string_literal' ? { is: 'literal', type: 'String' } : undefined;
  },
};
