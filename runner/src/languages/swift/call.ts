/** The code that calls a solution's function. It joins the function's own file, so that may be private. */
import type { Signature, ValueType } from '../../model/signature.ts';
import { OUT } from '../language.ts';
import { DRIVER_MODULE } from './common.ts';
import { type Addition, locatedAt } from './compilation.ts';
import type { Declared } from './outline.ts';
import { identifier } from './starter.ts';

/** Where the compiler places errors in the call. */
const CALL_FILE = `${OUT}/call.swift`;

function reading(type: ValueType): string {
  return `UmpireArgument.${type.depth === 0 ? `${type.scalar}()` : `array({ ${reading(type.element)} })`}`;
}

function writing(type: ValueType, value: string): string {
  return type.depth === 0
    ? `UmpireResult.${type.scalar}(${value})`
    : `UmpireResult.array(${value}, { item in ${writing(elementOf(type), 'item')} })`;
}

function statementsFor({ parameters, returns }: Signature, { name, labels, owners, isStatic }: Declared): string[] {
  const values = parameters.map(
    ({ type }, index) => (labels[index] === '_' ? '' : `${identifier(labels[index])}: `) + reading(type),
  );
  const needsInstance = owners.length > 0 && !isStatic;
  const callee = [...(needsInstance ? ['umpireOwner'] : owners), identifier(name)].join('.');
  return [
    ...(needsInstance ? [`var umpireOwner = ${owners.join('.')}()`] : []),
    `let umpireReturned = try! ${callee}(${values.join(', ')})`,
    writing(returns, 'umpireReturned'),
  ];
}

/** `common` is the folder that holds the driver, whose `main` runs any top-level code and then the call. */
export function callOf(signature: Signature, declared: Declared, file: string, common: string): Addition {
  return {
    file,
    code: (hasTopLevel) =>
      [
        `\n${locatedAt(CALL_FILE)}import ${DRIVER_MODULE}`,
        '@_silgen_name("umpire_call") public func umpireCall() {',
        ...statementsFor(signature, declared),
        '}',
        hasTopLevel ? '' : '@_silgen_name("umpire_top_level") public func umpireTopLevel() {}',
      ].join('\n'),
    words: (hasTopLevel) => [
      '-entry-point-function-name',
      hasTopLevel ? 'umpire_top_level' : 'umpire_unused',
      '-I',
      common,
    ],
  };
}
