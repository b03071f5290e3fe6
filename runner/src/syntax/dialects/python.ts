import { type Dialect, memberTerm, type Node, nameTerm, pathOf, type Reader, type Term, visit } from '../dialect.ts';
import type { SyntaxNode } from '../tree.ts';

const COMPREHENSIONS = 'list_comprehension set_comprehension dictionary_comprehension generator_expression';
const LITERALS: Record<string, string> = {
  list: 'list',
  list_comprehension: 'list',
  dictionary: 'dict',
  dictionary_comprehension: 'dict',
  set: 'set',
  set_comprehension: 'set',
  string: 'str',
  tuple: 'tuple',
};

function literalText(node: Node): string | undefined {
  return node?.type === 'string' && !node.child('interpolation') ? node.child('string_content')?.text : undefined;
}

function isImporter(call: SyntaxNode): boolean {
  return /(^|\.)(__import__|import_module)$/.test(call.field('function')?.text ?? '');
}

function bind(target: Node, reader: Reader, value?: Node, type?: Node): void {
  if (target?.type === 'identifier') reader.variable(target, { value, type });
  else if (target?.type === 'attribute') reader.variable(target.field('attribute'), { value, type, isField: true });
  else if (target && target.type !== 'subscript') {
    const values = value?.type === 'expression_list' ? value.parts : [];
    for (const [at, part] of target.parts.entries()) bind(part, reader, values[at]);
  }
}

function readImport(node: SyntaxNode, reader: Reader): void {
  const source = node.field('module_name');
  const from = [...(source?.type === 'relative_import' ? ['.'] : []), ...pathOf(source?.text)];
  if (node.child('wildcard_import')) {
    reader.import(from);
    reader.alias('*', from);
  }
  for (const item of node.fields('name')) {
    const path = [...from, ...pathOf((item.field('name') ?? item).text)];
    const alias = item.field('alias')?.text;
    reader.import(path);
    if (alias || source) reader.alias(alias ?? path[path.length - 1], path);
    else reader.alias(path[0], [path[0]]);
  }
}

/** `x: list`, `isinstance(x, list)` and `type(x) == list` name a type, and call nothing. */
function isUsedAsValue(node: SyntaxNode): boolean {
  const list = node.parent?.type === 'tuple' ? node.parent.parent : node.parent;
  return !(
    node.role === 'name' ||
    node.role === 'attribute' ||
    (node.role === 'value' && list?.type === 'subscript') ||
    node.role === 'left' ||
    list?.type === 'comparison_operator' ||
    list?.role === 'superclasses' ||
    /^is(instance|subclass)$/.test(list?.parent?.field('function')?.text ?? '') ||
    node.ancestor('type', 'dotted_name', 'aliased_import', 'global_statement', 'nonlocal_statement', 'case_pattern')
  );
}

function termOfCall(node: SyntaxNode): Term {
  const callee = node.field('function');
  const [first, second] = node.field('arguments')?.parts ?? [];
  const [module, member] = [literalText(first), literalText(second)];
  if (module && isImporter(node)) return { is: 'module', path: pathOf(module) };
  if (member && callee?.text === 'getattr') return { is: 'member', object: first, name: member };
  return callee?.text === 'super' ? { is: 'super' } : { is: 'result', of: callee };
}

export const python: Dialect = {
  grammar: 'python',
  constructs: {
    for: 'for_statement',
    while: 'while_statement',
    comprehension: COMPREHENSIONS,
    break: 'break_statement',
    continue: 'continue_statement',
    if: 'if_statement',
    ternary: 'conditional_expression',
    switch: 'match_statement',
    try: 'try_statement',
    throw: 'raise_statement',
    lambda: 'lambda',
    class: 'class_definition',
    assignment: 'assignment augmented_assignment named_expression',
    global: 'global_statement',
    nonlocal: 'nonlocal_statement',
    slice: 'slice',
    yield: 'yield',
  },
  onlyIf: { assignment: (node) => node.field('right') !== undefined },
  scopes: `lambda ${COMPREHENSIONS}`,
  hasFileModules: true,
  needsSelf: true,
  prelude: [['builtins']],
  types: ['list List', 'str', 'dict Dict', 'set Set', 'tuple', 'int', 'deque'],
  visitors: {
    ...visit('import_statement import_from_statement', readImport),
    function_definition: (node, reader) => reader.function(node.field('name')),
    class_definition: (node, reader) => reader.class(node.field('name')),
    ...visit('parameters lambda_parameters', (node, reader) => {
      for (const one of node.parts)
        bind(one.field('name') ?? one.parts[0] ?? one, reader, one.field('value'), one.field('type'));
    }),
    assignment: (node, reader) => bind(node.field('left'), reader, node.field('right'), node.field('type')),
    named_expression: (node, reader) => bind(node.field('name'), reader, node.field('value')),
    ...visit('for_statement for_in_clause', (node, reader) => bind(node.field('left'), reader)),
    global_statement(node, reader) {
      for (const name of node.parts) reader.variable(name, { isGlobal: true });
    },
    as_pattern_target: (node, reader) => bind(node, reader),
    dotted_name(node, reader) {
      if (node.parts.length === 1 && /^(case|keyword)_pattern$/.test(node.parent?.type ?? '')) bind(node, reader);
    },
    call(node, reader) {
      const term = termOfCall(node);
      if (isImporter(node)) reader.import(term.is === 'module' ? term.path : undefined);
      if (term.is === 'member') reader.call(term);
      reader.call(node.field('function'));
    },
    ...visit('identifier attribute', (node, reader) => isUsedAsValue(node) && reader.mention()),
  },
  term(node) {
    if (node.type === 'identifier') return /^(self|cls)$/.test(node.text) ? { is: 'self' } : nameTerm(node);
    if (node.type === 'attribute') return memberTerm(node.field('object'), node.field('attribute'));
    if (node.type === 'call') return termOfCall(node);
    if (node.type === 'assignment') return { is: 'wrapper', of: node.field('right') };
    if (/^(parenthesized_expression|type|generic_type)$/.test(node.type)) return { is: 'wrapper', of: node.parts[0] };
    return LITERALS[node.type] ? { is: 'literal', type: LITERALS[node.type] } : undefined;
  },
};
