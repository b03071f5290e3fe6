import type { Signature } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import { compileObjects, compilerCommand, linkCommand, type ObjectFile, translationUnits } from '../c/gcc.ts';
import type { Attempt, Build } from '../language.ts';
import { asArgument } from '../steps.ts';
import { driversFor } from './call.ts';
import { codeOf, errorsInBestSurroundings, type Surroundings } from './implicit.ts';
import runtime from './runtime.cpp?raw';
import { starter } from './starter.ts';

const LINK_ERROR = /undefined (reference|symbol)|multiple definition|duplicate symbol/i;
/** The start of a node type of the solution's own, up to where its fields may be private. */
const HIDDEN_FIELDS = /\bclass\s+(List|Tree)Node\s*\{|\bstruct\s+(List|Tree)Node\s*\{[\s\S]*\b(private|protected)\b/;

async function attemptWith(build: Build, unit: string, ending: string, argv: string[]): Promise<Attempt> {
  const original = build.read(unit);
  build.write(unit, original + ending);
  const attempt = await build.attempt(argv);
  build.write(unit, original);
  return attempt;
}

/** The objects to link with a unit: all others, but no second `main`. */
function objectsBeside(unit: string, objects: ObjectFile[]): string[] {
  const hasOwnMain = objects.some(({ source, hasMain }) => source === unit && hasMain);
  return objects.filter(({ source, hasMain }) => source !== unit && !(hasMain && hasOwnMain)).map(({ path }) => path);
}

function expected(signature: Signature): string {
  const fault = signature.methods
    ? `There is no class ${signature.name} with this constructor and these public methods`
    : `There is no function ${signature.name} with these parameters and this return type`;
  return `${fault}. Expected:\n${starter(signature)}`;
}

export async function buildFunction(build: Build, signature: Signature, extra: string[]): Promise<void> {
  const shared = await build.shared(runtime, async (context) => {
    context.write('runtime.cpp', runtime);
    await context.run([...compilerCommand(context), '-c', 'runtime.cpp', '-o', 'runtime.o']);
  });
  const units = await translationUnits(build, 'c++', extra);
  const code = codeOf(build);
  const drivers = driversFor(signature, code);
  const attempts = drivers.flatMap((driver) => units.map((unit) => ({ unit, driver })));

  /** Builds the program, or gives the errors that the source has without a driver. */
  const errorsIn = async ({ options, ending }: Surroundings): Promise<string | undefined> => {
    let objects: ObjectFile[] = [];
    try {
      if (units.length > 1) objects = await compileObjects(build, 'c++', units, options);
    } catch (error) {
      if (error instanceof CompileError) return error.message;
      throw error;
    }
    const logs: string[] = [];
    const link = async ({ unit, driver }: (typeof attempts)[number], more: string[] = []): Promise<boolean> => {
      // The driver's file is linked last, so every other file's globals are ready when it runs.
      const inputs = [`${shared}/runtime.o`, ...objectsBeside(unit, objects), '-x', 'c++', asArgument(unit)];
      const argv = linkCommand(build, inputs, [...options, ...more]);
      const { ok, log } = await attemptWith(build, unit, ending + driver, argv);
      logs.push(log);
      return ok;
    };
    if (attempts.length > 0 && (await link(attempts[0]))) return undefined;
    if (units.length === 1) {
      const check = [...compilerCommand(build, options), '-fsyntax-only', '-x', 'c++', asArgument(units[0])];
      const { ok, log } = await attemptWith(build, units[0], ending, check);
      if (!ok) return log;
    }
    for (const attempt of attempts.slice(1)) if (await link(attempt)) return undefined;
    if (HIDDEN_FIELDS.test(code))
      for (const attempt of attempts) if (await link(attempt, ['-fno-access-control'])) return undefined;
    throw new CompileError(logs.find((log) => LINK_ERROR.test(log)) ?? expected(signature));
  };
  const errors = await errorsInBestSurroundings(build, extra, errorsIn);
  if (errors !== undefined) throw new CompileError(errors);
}
