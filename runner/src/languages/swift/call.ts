/** The code that calls a solution's function or class. It joins that one's own file, so that it may be private. */
import { type Method, methodsOf, type Signature, type ValueType } from '../../model/signature.ts';
import { OUT } from '../language.ts';
import { type Addition, locatedAt } from './compilation.ts';
import type { Declared } from './outline.ts';
import { identifier, needsInout } from './starter.ts';
import type { Target } from './targets.ts';

/** Where the compiler places errors in the call. */
const CALL_FILE = `${OUT}/call.swift`;

function reading(type: ValueType): string {
  return `UmpireArgument.${type.kind === 'array' ? `array({ ${reading(type.element)} })` : `${type.kind}()`}`;
}

function writer(type: ValueType): string {
  return `{ UmpireResult.${type.kind}($0${type.kind === 'array' ? `, ${writer(type.element)}` : ''}) }`;
}

function argumentsOf(method: Method, declared: Declared): string {
  const values = method.parameters.map(({ name, type }, index) => {
    const { label, isInout } = declared.parameters[index];
    const prefix = (label === '_' ? '' : `${identifier(label)}: `) + (isInout || needsInout(method, index) ? '&' : '');
    if (name === method.result) return `${prefix}UmpireResult[judging: ${reading(type)}, ${writer(type)}]`;
    return prefix + (isInout ? `UmpireArgument[changing: ${reading(type)}]` : reading(type));
  });
  return values.join(', ');
}

function statementsFor(method: Method, declared: Declared): string {
  const { name, owners, isStatic } = declared;
  const callee = [...(owners.length > 0 && !isStatic ? ['umpireOwner'] : owners), name].map(identifier).join('.');
  const call = `try! ${callee}(${argumentsOf(method, declared)})`;
  if (method.returns.kind === 'void') return `_ = ${call}\nUmpireResult.void()`;
  return `let umpireReturned = ${call}\nUmpireResult.write(umpireReturned, ${writer(method.returns)})`;
}

function bodyOf(signature: Signature, { owner, calls }: Target): string[] {
  if (!signature.methods) return [owner ? `var umpireOwner = ${owner}()` : '', statementsFor(signature, calls[0])];
  return [
    'UmpireArgument.startCalls()',
    `var umpireOwner = try! ${owner}(${argumentsOf(signature, calls[0])})`,
    'while let umpirePosition = UmpireArgument.nextCall() { switch umpirePosition {',
    ...methodsOf(signature).flatMap((method, at) => (at ? `case ${at}: ${statementsFor(method, calls[at])}` : [])),
    'default: break } }',
  ];
}

/** The driver's `main` runs any top-level code and then the call. `nodes` adapts the solution's own node types. */
export function callOf(signature: Signature, target: Target, file: string, nodes: string[]): Addition {
  return {
    file,
    code: (hasTopLevel) =>
      [
        `\n${locatedAt(CALL_FILE)}`,
        ...nodes,
        '@_silgen_name("umpire_call") public func umpireCall() {',
        ...bodyOf(signature, target),
        '}',
        hasTopLevel ? '' : '@_silgen_name("umpire_top_level") public func umpireTopLevel() {}',
      ].join('\n'),
    words: (hasTopLevel) => ['-entry-point-function-name', hasTopLevel ? 'umpire_top_level' : 'umpire_unused'],
  };
}
