// Runs before every JavaScript or TypeScript program, to shorten its start.

/**
 * V8 refuses the compiled code of Node's own modules while any flag is not at its default, and compiling them again
 * adds a fifth to the start. The stack and the heap have their sizes by now, so their flags can go back.
 */
function restoreDefaultFlags(): void {
  const { emitWarning } = process;
  const stackKb = process.arch === 'arm64' ? 864 : 984;
  // `node:v8` would itself load most of those modules. The binding behind it is deprecated, and says so.
  process.emitWarning = () => undefined;
  try {
    (process as unknown as { binding(name: 'v8'): typeof import('node:v8') })
      .binding('v8')
      .setFlagsFromString(`--stack-size=${stackKb} --max-old-space-size=0 --max-semi-space-size=0`);
  } catch {
    // A Node without that binding only starts more slowly.
  }
  process.emitWarning = emitWarning;
}

restoreDefaultFlags();
// As `--enable-source-maps` does, but after the flags are back.
process.setSourceMapsEnabled(true);
