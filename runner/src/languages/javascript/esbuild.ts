import { createRequire } from 'node:module';
import { requireInstalled } from '../../storage/install.ts';

/** esbuild's own executable. Its JavaScript API would run it outside the sandbox. */
export function esbuildBinary(): string {
  const fromEsbuild = createRequire(requireInstalled.resolve('esbuild'));
  return fromEsbuild.resolve(`@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
}
