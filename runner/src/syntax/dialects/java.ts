import { C_STATEMENTS, type Dialect, memberTerm, nameTerm, pathOf, visit } from '../dialect.ts';

export const JAVA_TYPES: string[] = [
  'List ArrayList LinkedList MutableList',
  'Map HashMap TreeMap LinkedHashMap MutableMap',
  'Set HashSet TreeSet LinkedHashSet MutableSet',
  'Deque ArrayDeque Queue PriorityQueue',
  'Stack',
  'String',
  'StringBuilder StringBuffer',
];

export const java: Dialect = {
  grammar: 'java',
  constructs: {
    ...C_STATEMENTS,
    for: 'for_statement enhanced_for_statement',
    ternary: 'ternary_expression',
    switch: 'switch_expression',
    try: 'try_statement try_with_resources_statement',
    throw: 'throw_statement',
    lambda: 'lambda_expression',
    class: 'class_declaration record_declaration',
    assignment: 'assignment_expression update_expression',
    global: 'field_declaration',
  },
  onlyIf: {
    field_declaration: (node) => !!node.child('modifiers')?.child('static') && !node.child('modifiers')?.child('final'),
  },
  scopes: 'block for_statement enhanced_for_statement lambda_expression catch_clause',
  callsSkipVariables: true,
  importsByName: true,
  prelude: [['java', 'lang']],
  types: JAVA_TYPES,
  visitors: {
    import_declaration(node, reader) {
      const path = pathOf(node.parts[0].text);
      reader.import(path);
      reader.alias(node.child('asterisk') ? '*' : path[path.length - 1], path);
    },
    ...visit('class_declaration interface_declaration enum_declaration record_declaration', (node, reader) =>
      reader.class(node.field('name')),
    ),
    class_body: (node, reader) => node.role !== 'body' && reader.class(node),
    ...visit('method_declaration constructor_declaration', (node, reader) => {
      const list = node.field('parameters');
      const count = list?.parts.length ?? 0;
      reader.function(node.field('name'), {
        arity: list?.child('spread_parameter') ? [count - 1, Infinity] : [count, count],
      });
    }),
    variable_declarator: (node, reader) =>
      reader.variable(node.field('name'), { value: node.field('value'), type: node.parent?.field('type') }),
    ...visit(
      'formal_parameter catch_formal_parameter enhanced_for_statement resource instanceof_expression',
      (node, reader) => reader.variable(node.field('name'), { type: node.field('type') ?? node.field('right') }),
    ),
    lambda_expression(node, reader) {
      const list = node.field('parameters');
      if (list?.type !== 'formal_parameters')
        for (const name of list?.parts.length ? list.parts : [list]) reader.variable(name);
    },
    method_invocation(node, reader) {
      const [object, name] = [node.field('object'), node.field('name')];
      reader.call(object ? memberTerm(object, name) : name, node.field('arguments')?.parts.length);
    },
    method_reference: (node, reader) =>
      reader.call(node.child('new') ? node.parts[0] : memberTerm(node.parts[0], node.parts.at(-1))),
    object_creation_expression: (node, reader) => reader.call(node.field('type')),
    ...visit('type_identifier scoped_type_identifier field_access', (node, reader) => {
      if (node.parent?.type !== 'scoped_type_identifier') reader.mention();
    }),
  },
  term(node) {
    const { type } = node;
    if (/^(type_)?identifier$/.test(type)) return node.text === 'var' ? undefined : nameTerm(node);
    if (type === 'this') return { is: 'self' };
    if (type === 'super') return { is: 'super' };
    if (/^(field_access|scoped_type_identifier)$/.test(type)) return memberTerm(node.parts[0], node.parts.at(-1));
    if (type === 'object_creation_expression') return { is: 'result', of: node.field('type') };
    if (/^(parenthesized_expression|generic_type)$/.test(type)) return { is: 'wrapper', of: node.parts[0] };
    return type === 'string_literal' ? { is: 'literal', type: 'String' } : undefined;
  },
};
