import { CommanderError } from 'commander';
import { codeOf, InputError, Interrupted, JudgeError, messageOf } from '../model/errors.ts';
import { EXIT } from './exit.ts';
import { printError, printMistakes } from './output.ts';
import { makeProgram } from './program.ts';
import { traceOf } from './trace.ts';

function printAndGetExitCode(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  if (error instanceof Interrupted) return EXIT.interrupted;
  if (error instanceof InputError) {
    printMistakes(error.mistakes);
    return EXIT.badInput;
  }
  if (['ENOSPC', 'EDQUOT'].includes(codeOf(error) ?? '')) {
    const { path } = error as NodeJS.ErrnoException;
    printError(
      `the disk is full${path ? ` at ${path}` : ''}: free some space, or set UMPIRE_CACHE_DIR to a folder on another disk, and run this again`,
    );
    return EXIT.judgeError;
  }
  const isForeseen = error instanceof JudgeError || codeOf(error) !== undefined;
  if (process.env.UMPIRE_DEBUG) printError(traceOf(error));
  else
    printError(
      isForeseen ? messageOf(error) : `a fault in Umpire itself: ${messageOf(error)} (UMPIRE_DEBUG=1 shows where)`,
    );
  return EXIT.judgeError;
}

/** Work that was abandoned may still be pending, so the process is ended as soon as its output has drained. */
function exitWhenDrained(exitCode: number): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit(exitCode)));
}

// A reader such as `head` may stop early. The verdicts still decide the exit code.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

makeProgram(exitWhenDrained)
  .parseAsync()
  .catch((error: unknown) => exitWhenDrained(printAndGetExitCode(error)));
