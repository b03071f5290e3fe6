import { C_STATEMENTS, type Dialect, memberTerm, type Node, nameTerm, pathOf, type Reader, visit } from '../dialect.ts';
import type { SyntaxNode } from '../tree.ts';

const NAME = /^(|field_|type_|qualified_)identifier$|^(operator|destructor)_name$|^structured_binding_declarator$/;

/** A declarator and those within it, down to the name. */
function layersOf(declarator: Node): SyntaxNode[] {
  const layers: SyntaxNode[] = [];
  for (let node = declarator; node; node = node.field('declarator') ?? node.parts.at(-1)) {
    layers.push(node);
    if (NAME.test(node.type)) return layers;
    if (!node.type.endsWith('declarator') || node.type.startsWith('abstract')) break;
  }
  return [];
}

function declaresFunction(declarator: Node): boolean {
  return layersOf(declarator).at(-2)?.type === 'function_declarator';
}

function readDeclaration(node: SyntaxNode, reader: Reader): void {
  for (const declarator of node.fields('declarator')) {
    const name = layersOf(declarator).at(-1);
    const given = declarator.field('value') ?? node.field('default_value');
    const value = given?.type === 'argument_list' ? undefined : given;
    const list = layersOf(declarator).at(-2)?.field('parameters');
    const firstDefault = list?.parts.findIndex(({ type }) => type === 'optional_parameter_declaration') ?? -1;
    if (firstDefault >= 0) reader.prototype(name, firstDefault);
    // A prototype of a library's function does not make it the student's. But `vector<int> v(n);` looks like one.
    if (declaresFunction(declarator) && node.field('type')?.type === 'primitive_type') continue;
    if (declaresFunction(declarator) && !node.ancestor('compound_statement')) continue;
    for (const one of name?.type === 'structured_binding_declarator' ? name.parts : [name])
      reader.variable(one, { value, type: node.field('type') });
  }
}

function readFunction(node: SyntaxNode, reader: Reader): void {
  const layers = layersOf(node.field('declarator'));
  let [name, owner]: Node[] = [layers.at(-1), undefined];
  while (name?.type === 'qualified_identifier') [name, owner] = [name.field('name'), name.field('scope')];
  const list = layers.at(-2)?.field('parameters');
  const count = list?.parts.filter(({ text }) => text !== 'void').length ?? 0;
  const least = list?.parts.filter(({ type, text }) => type === 'parameter_declaration' && text !== 'void').length ?? 0;
  const arity: [number, number] = [least, list?.text.includes('...') ? Infinity : count];
  reader.function(name, { arity, owner: (owner?.field('name') ?? owner)?.text });
}

function isGlobalVariable(node: SyntaxNode): boolean {
  const isConstant = node.children.some(({ type, text }) => type === 'type_qualifier' && text.startsWith('const'));
  return (
    /^(translation_unit|declaration_list)$/.test(node.parent?.type ?? '') &&
    !isConstant &&
    node.child('storage_class_specifier')?.text !== 'extern' &&
    !node.fields('declarator').every(declaresFunction)
  );
}

export const c: Dialect = {
  grammar: 'c',
  constructs: {
    ...C_STATEMENTS,
    for: 'for_statement for_range_loop',
    goto: 'goto_statement',
    ternary: 'conditional_expression',
    switch: 'switch_statement',
    assignment: 'assignment_expression update_expression',
    global: 'declaration',
  },
  onlyIf: {
    declaration: isGlobalVariable,
    // Macros wrap their statements in `do … while (0)`, which repeats nothing.
    do_statement: (node) => !/^\( ?(0|false) ?\)$/.test(node.field('condition')?.text ?? ''),
    class_specifier: (node) => node.field('body') !== undefined,
  },
  scopes: 'compound_statement for_statement for_range_loop lambda_expression catch_clause',
  types: [],
  visitors: {
    function_definition: readFunction,
    ...visit('declaration field_declaration for_range_loop', readDeclaration),
    ...visit('parameter_declaration optional_parameter_declaration', (node, reader) => {
      const owner = node.ancestor(
        'function_definition',
        'declaration',
        'field_declaration',
        'type_definition',
        'lambda_expression',
        'catch_clause',
      );
      if (owner?.field('body'))
        reader.variable(layersOf(node.field('declarator')).at(-1), { type: node.field('type') });
    }),
    ...visit('struct_specifier class_specifier union_specifier', (node, reader) => {
      if (node.field('body')) reader.class(node.field('name') ?? node.parent?.field('declarator'));
    }),
    enumerator: (node, reader) => reader.variable(node.field('name')),
    call_expression: (node, reader) => reader.call(node.field('function'), node.field('arguments')?.parts.length),
    ...visit('identifier qualified_identifier', (node, reader) => {
      const isDeclared =
        node.role === 'declarator' || (node.parent?.type.endsWith('_declarator') && node.role !== 'value');
      // Nobody computes with a function, so such a name is a variable that the teacher's files declare.
      const isOperand = node.role === 'left' || /^(binary|update|subscript|unary)_/.test(node.parent?.type ?? '');
      if (
        !isDeclared &&
        !isOperand &&
        node.role !== 'name' &&
        node.role !== 'type' &&
        node.parent?.type !== 'using_declaration'
      )
        reader.mention();
    }),
    namespace_definition: (node, reader) => node.field('name')?.text !== 'std' && reader.namespace(node.field('name')),
    namespace_alias_definition: (node, reader) => reader.alias(node.parts[0].text, pathOf(node.parts[1]?.text)),
    using_declaration(node, reader) {
      const path = pathOf(node.parts[0]?.text);
      if (path[0] === 'std') reader.alias(node.child('namespace') ? '*' : path[path.length - 1], path);
    },
  },
  term(node) {
    const { type } = node;
    if (/^(|type_|namespace_)identifier$/.test(type)) return nameTerm(node);
    if (type === 'this') return { is: 'self' };
    if (type === 'field_expression') return memberTerm(node.field('argument'), node.field('field'));
    if (type === 'qualified_identifier') {
      const path = pathOf(node.text.replace(/<.*>/s, ''));
      if (path[0] === 'std') return { is: 'module', path };
      let last = node;
      while (last.field('name')?.type === type) last = last.field('name') as SyntaxNode;
      return last.field('scope')
        ? memberTerm(last.field('scope'), last.field('name'))
        : { is: 'wrapper', of: last.field('name') };
    }
    if (/^(template_(function|type)|struct_specifier)$/.test(type)) return { is: 'wrapper', of: node.field('name') };
    if (/^(parenthesized|pointer)_expression$/.test(type)) return { is: 'wrapper', of: node.parts[0] };
    return type === 'new_expression' ? { is: 'result', of: node.field('type') } : undefined;
  },
};

export const cpp: Dialect = {
  ...c,
  grammar: 'cpp',
  constructs: {
    ...c.constructs,
    try: 'try_statement',
    throw: 'throw_statement',
    lambda: 'lambda_expression',
    class: 'class_specifier',
  },
  // A call finds the functions of `std` by its arguments, even without `using`.
  prelude: [['std']],
  types: ['vector', 'string', 'list', 'deque', 'array', 'map unordered_map', 'set unordered_set', 'stack', 'queue'],
};
