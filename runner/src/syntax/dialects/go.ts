import { type Dialect, memberTerm, namesIn, nameTerm, pathOf, visit } from '../dialect.ts';

export const go: Dialect = {
  grammar: 'go',
  constructs: {
    for: 'for_statement',
    goto: 'goto_statement',
    break: 'break_statement',
    continue: 'continue_statement',
    if: 'if_statement',
    switch: 'expression_switch_statement type_switch_statement',
    lambda: 'func_literal',
    assignment: 'assignment_statement inc_statement dec_statement',
    global: 'var_declaration',
    slice: 'slice_expression',
  },
  onlyIf: { var_declaration: (node) => node.parent?.type === 'source_file' },
  scopes: 'block for_statement if_statement func_literal function_type method_elem',
  types: [],
  visitors: {
    import_spec(node, reader) {
      const path = pathOf(node.field('path')?.text.slice(1, -1)).filter((part) => !/^v\d+$/.test(part));
      const name = node.field('name')?.text ?? path[path.length - 1];
      reader.import(path);
      reader.alias(name === '.' ? '*' : name, path);
    },
    ...visit('function_declaration method_declaration', (node, reader) => {
      const type = node.field('receiver')?.parts[0]?.field('type');
      reader.function(node.field('name'), { owner: type && /[^*\s[]+/.exec(type.text)?.[0] });
    }),
    type_spec: (node, reader) => reader.class(node.field('name')),
    ...visit(
      'parameter_declaration variadic_parameter_declaration var_spec const_spec field_declaration',
      (node, reader) => {
        for (const [at, name] of node.fields('name').entries())
          reader.variable(name, { type: node.field('type'), value: node.field('value')?.parts[at] });
      },
    ),
    ...visit('short_var_declaration range_clause', (node, reader) => {
      const values = node.type === 'range_clause' ? [] : (node.field('right')?.parts ?? []);
      for (const [at, name] of namesIn(node.field('left')).entries()) reader.variable(name, { value: values[at] });
    }),
    assignment_statement(node, reader) {
      // A function literal can call itself only through a variable that was declared before it.
      const value = node.field('right')?.parts[0];
      if (value?.type === 'func_literal') reader.variable(node.field('left')?.child('identifier'), { value });
    },
    call_expression: (node, reader) => reader.call(node.field('function')),
    ...visit('selector_expression identifier', (node, reader) => {
      if (node.role !== 'name' && node.parent?.type !== 'literal_element') reader.mention();
    }),
  },
  term(node) {
    const { type, parts } = node;
    if (/^(type_|package_)?identifier$/.test(type)) return nameTerm(node);
    if (type === 'selector_expression' || type === 'qualified_type') return memberTerm(parts[0], parts[1]);
    if (type === 'composite_literal') return { is: 'result', of: node.field('type') };
    return /^(parenthesized_expression|unary_expression|pointer_type|generic_type)$/.test(type)
      ? { is: 'wrapper', of: parts[0] }
      : undefined;
  },
};
