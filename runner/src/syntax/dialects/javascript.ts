import {
  C_STATEMENTS,
  type Dialect,
  memberTerm,
  type Node,
  namesIn,
  nameTerm,
  pathOf,
  type Reader,
  visit,
} from '../dialect.ts';
import type { SyntaxNode } from '../tree.ts';

const NAMES = ['identifier', 'shorthand_property_identifier_pattern'];
const LAMBDAS = 'arrow_function function_expression generator_function';
const LITERALS: Record<string, string> = {
  array: 'Array',
  array_type: 'Array',
  string: 'String',
  template_string: 'String',
  regex: 'RegExp',
};

function literalText(node: Node): string | undefined {
  const isPlain = /^(template_)?string$/.test(node?.type ?? '') && !node?.child('template_substitution');
  return isPlain ? node?.text.slice(1, -1) : undefined;
}

function moduleOf(node: Node): string[] | undefined {
  const text = literalText(node)?.replace(/^node:/, '');
  if (text?.startsWith('.')) return ['.', ...pathOf(text.replace(/\.[cm]?[jt]s$/, ''))];
  return text === undefined ? undefined : pathOf(text);
}

function isImporter(call: SyntaxNode): boolean {
  return /^(import|(module\.)?require|process\.getBuiltinModule)$/.test(call.field('function')?.text ?? '');
}

function bind(target: Node, reader: Reader, value?: Node, type?: Node): void {
  if (target?.type === 'identifier') reader.variable(target, { value, type });
  else if (target?.type === 'assignment_pattern') bind(target.field('left'), reader, target.field('right'));
  else if (target?.type === 'object_pattern')
    for (const part of target.parts)
      for (const name of namesIn(part, NAMES))
        reader.variable(name, { value, member: (part.field('key') ?? name).text });
  else for (const name of namesIn(target, NAMES)) reader.variable(name);
}

function readImport(node: SyntaxNode, reader: Reader): void {
  const path = moduleOf(node.field('source'));
  if (!path) return;
  reader.import(path);
  for (const part of node.walk()) {
    const name = part.field('name')?.text;
    if (name && part.type.endsWith('_specifier')) reader.alias(part.field('alias')?.text ?? name, [...path, name]);
    else if (part.type === 'identifier' && !part.role) reader.alias(part.text, path);
  }
}

export const javascript: Dialect = {
  grammar: 'javascript',
  constructs: {
    ...C_STATEMENTS,
    for: 'for_statement for_in_statement',
    ternary: 'ternary_expression',
    switch: 'switch_statement',
    try: 'try_statement',
    throw: 'throw_statement',
    lambda: LAMBDAS,
    class: 'class_declaration abstract_class_declaration class',
    assignment: 'assignment_expression augmented_assignment_expression update_expression',
    yield: 'yield_expression',
  },
  // A script's main code lies at its top level, so its variables there cannot be told from global ones.
  unreadable: ['global'],
  scopes: `${LAMBDAS} function_type method_signature`,
  hasFileModules: true,
  needsSelf: true,
  types: ['Array ReadonlyArray', 'String string', 'Map', 'Set', 'RegExp'],
  visitors: {
    ...visit('import_statement export_statement import_require_clause', readImport),
    ...visit(
      'function_declaration generator_function_declaration function_expression method_definition',
      (node, reader) =>
        reader.function(node.field('name'), { owner: node.parent?.type === 'object' ? 'object' : undefined }),
    ),
    ...visit('class_declaration abstract_class_declaration class interface_declaration', (node, reader) =>
      reader.class(node.field('name')),
    ),
    variable_declarator: (node, reader) => bind(node.field('name'), reader, node.field('value'), node.field('type')),
    formal_parameters(node, reader) {
      for (const one of node.parts) bind(one.field('pattern') ?? one, reader, one.field('value'), one.field('type'));
    },
    ...visit('field_definition public_field_definition pair', (node, reader) =>
      reader.variable(node.field('name') ?? node.field('property') ?? node.field('key'), {
        value: node.field('value'),
        type: node.field('type'),
        isField: true,
      }),
    ),
    assignment_expression(node, reader) {
      const [left, value] = [node.field('left'), node.field('right')];
      if (left?.type === 'member_expression') reader.variable(left.field('property'), { value, isField: true });
      else if (left?.type === 'identifier') reader.variable(left, { value });
    },
    for_in_statement: (node, reader) => bind(node.field('left'), reader),
    ...visit('call_expression new_expression', (node, reader) => {
      if (isImporter(node)) reader.import(moduleOf(node.field('arguments')?.parts[0]));
      reader.call(node.field('function') ?? node.field('constructor'));
    }),
    ...visit('identifier shorthand_property_identifier member_expression', (node, reader) => {
      if (node.role === 'parameter') reader.variable(node);
      else if (!/^(left|right|name)$/.test(node.role ?? '') || node.parent?.type === 'assignment_expression')
        if (!node.ancestor('import_statement')) reader.mention();
    }),
  },
  term(node) {
    const { type } = node;
    if (/^(|type_|shorthand_property_)identifier$|^predefined_type$/.test(type)) return nameTerm(node);
    if (type === 'this') return { is: 'self' };
    if (type === 'super') return { is: 'super' };
    if (type === 'member_expression') return memberTerm(node.field('object'), node.field('property'));
    const key = type === 'subscript_expression' && literalText(node.field('index'));
    if (key) return { is: 'member', object: node.field('object'), name: key };
    const path = type === 'call_expression' && isImporter(node) && moduleOf(node.field('arguments')?.parts[0]);
    if (path) return { is: 'module', path };
    if (type === 'new_expression') return { is: 'result', of: node.field('constructor') };
    if (/^((parenthesized|await|as|non_null)_expression|type_annotation|generic_type)$/.test(type))
      return { is: 'wrapper', of: node.parts[0] };
    return LITERALS[type] ? { is: 'literal', type: LITERALS[type] } : undefined;
  },
};

export const typescript: Dialect = { ...javascript, grammar: 'typescript' };
