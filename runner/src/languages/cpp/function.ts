import type { Signature } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import { compileObjects, compilerCommand, linkCommand, translationUnits } from '../c/gcc.ts';
import type { Build } from '../language.ts';
import { asArgument } from '../steps.ts';
import driver from './driver.hpp?raw';
import runtime from './runtime.cpp?raw';
import { starter } from './starter.ts';

const WIRE_TYPES = { int: 'Int', long: 'Long', double: 'Double', bool: 'Bool', string: 'Text' };
const CANNOT_BE_MACROS = ['defined', 'and', 'or', 'not'];

/** It follows the solution in its file, so it first undoes any macro that could change it, such as `int`. */
function driverFor(callee: string, { parameters, name }: Signature): string {
  const wire = parameters.map(
    ({ type }) => `${'Array<'.repeat(type.depth)}${WIRE_TYPES[type.scalar]}${'>'.repeat(type.depth)}`,
  );
  const text = `${driver}namespace umpire_driver { static const bool called = Call<${wire.join(', ')}>::run(&::${callee}); }\n`;
  const words = new Set(text.replace(/\/\/.*/g, '').match(/\b[A-Za-z]\w*/g));
  const undone = [...words]
    .filter((word) => !CANNOT_BE_MACROS.includes(word) && word !== name)
    .map((word) => `#undef ${word}\n`);
  return `\n\n${undone.join('')}#line 1 "driver"\n${text}`;
}

export async function buildFunction(build: Build, signature: Signature, extra: string[]): Promise<void> {
  const shared = await build.shared(runtime, async (context) => {
    context.write('runtime.cpp', runtime);
    await context.run([...compilerCommand(context), '-c', 'runtime.cpp', '-o', 'runtime.o']);
  });
  const units = await translationUnits(build, 'c++', extra);
  const objects = units.length > 1 ? await compileObjects(build, 'c++', units, extra) : [];
  const mentions = (unit: string, word: string): boolean => build.read(unit).includes(word);
  const attempts = [signature.name, `Solution::${signature.name}`].flatMap((callee) =>
    units.filter((unit) => units.length === 1 || mentions(unit, signature.name)).map((unit) => ({ unit, callee })),
  );
  let linkError: string | undefined;
  for (const { unit, callee } of attempts) {
    const original = build.read(unit);
    // The driver's file is linked last, so every other file's globals are ready when it runs.
    const others = objects.filter(
      ({ source, hasMain }) =>
        source !== unit && !(hasMain && objects.some((other) => other.source === unit && other.hasMain)),
    );
    build.write(unit, original + driverFor(callee, signature));
    const { ok, log } = await build.attempt(
      linkCommand(
        build,
        [`${shared}/runtime.o`, ...others.map(({ path }) => path), '-x', 'c++', asArgument(unit)],
        extra,
      ),
    );
    build.write(unit, original);
    if (ok) return;
    if (/undefined (reference|symbol)|multiple definition|duplicate symbol/i.test(log)) linkError ??= log;
    // The source's own errors come first, and without the driver's name in them.
    if (callee === signature.name && units.length === 1)
      await build.run([...compilerCommand(build, extra), '-fsyntax-only', '-x', 'c++', asArgument(unit)]);
  }
  throw new CompileError(
    linkError ??
      `There is no function ${signature.name} with these parameters and a return value. Expected:\n${starter(signature)}`,
  );
}
