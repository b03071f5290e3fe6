/** What every Swift build has in common: options, and the parts that are made once. */
import { type BuildContext, OUT } from '../language.ts';
import crashHandler from './crash.c?raw';
import driver from './driver.swift?raw';
import nodes from './nodes.swift?raw';

export const DRIVER_MODULE = 'UmpireDriver';
export const MODULE_CACHE = `${OUT}/modules`;

/** `swiftc` puts its steps in process groups of their own, which a contained build may not do. So we run the steps. */
export function frontend({ toolchain, flags }: BuildContext, words: string[]): string[] {
  return [
    ...[toolchain.facts.frontend, '-frontend', ...flags],
    // Clang refuses a module cache that has moved, so every build spells the path of its copy the same way.
    ...['-module-cache-path', `/proc/self/cwd/${MODULE_CACHE}`],
    ...['-disable-objc-interop', '-suppress-warnings', '-diagnostic-style', 'llvm'],
    ...words,
  ];
}

async function makeCommonParts(context: BuildContext): Promise<void> {
  context.write('imports.swift', 'import Foundation\n');
  await context.run(frontend(context, ['-typecheck', 'imports.swift']));

  context.write('driver.swift', driver);
  context.write('nodes.swift', nodes);
  await context.run(
    frontend(context, [
      ...['-swift-version', '5', '-enforce-exclusivity=unchecked', '-parse-as-library', '-module-name', DRIVER_MODULE],
      ...['-c', 'driver.swift', 'nodes.swift', '-o', 'driver.o', '-emit-module-path', `${DRIVER_MODULE}.swiftmodule`],
    ]),
  );

  const { clang, backtraceHeader } = context.toolchain.facts;
  const tracing = backtraceHeader ? [`-DBACKTRACE_HEADER="${backtraceHeader}"`] : [];
  context.write('crash.c', crashHandler);
  await context.run([clang, '-O1', '-fPIC', ...tracing, '-c', 'crash.c']);
}

/** Gives the folder of common parts. The build gets a copy of the module cache, to which it may add other imports. */
export async function useCommonParts(build: BuildContext): Promise<string> {
  const common = await build.shared([driver, nodes, crashHandler, frontend(build, [])], makeCommonParts);
  await build.run(['/bin/cp', '-R', `${common}/${MODULE_CACHE}`, MODULE_CACHE]);
  return common;
}
