import { openCheckers } from '../../checkers/open-checkers.ts';
import type { Asked, Expected } from '../../model/case.ts';
import { JudgeError } from '../../model/errors.ts';
import type { PreparedRules } from '../../model/prepared.ts';
import type { Services } from '../../programs/services.ts';
import { MAX_NAMES, type WorkingFolder } from '../../programs/working-folder.ts';
import { LOG, OUTPUT, type Stream } from '../../sandbox/launch.ts';
import { type Data, discard, excerptOfFile, readAll } from '../../storage/data.ts';
import type { CaseRunner } from '../kind.ts';
import { launchCase } from '../launch.ts';
import { checkChannels } from './channels.ts';
import { withNamedStreams } from './named-streams.ts';

const SHOWN_FILES = 5;

function excerptsOfWritten(folder: WorkingFolder): Record<string, string> {
  const files = folder
    .names()
    .slice(0, SHOWN_FILES)
    .map((name) => [name, folder.read(name)] as const);
  return Object.fromEntries(
    files.flatMap(([name, data]) => (typeof data === 'string' ? [] : [[name, excerptOfFile(data)]])),
  );
}

/** The files that a run left, or of those that it was given, changed. */
function filesLeft(
  folder: WorkingFolder,
  asked: Required<Asked>['writes'],
  given: Record<string, Data> = {},
): Record<string, Data> {
  const read = (name: string): Buffer => {
    const data = folder.read(name);
    if (typeof data === 'string') throw new JudgeError(`it did not write ${name}`);
    return readAll(data);
  };
  const isChanged = (name: string): boolean =>
    typeof folder.read(name) !== 'string' && !read(name).equals(readAll(given[name]));
  const names = asked === 'all' ? [...folder.names(), ...Object.keys(given).filter(isChanged)] : asked;
  if (names.length === 0) throw new JudgeError('it wrote no file');
  if (asked === 'all' && names.length >= MAX_NAMES)
    throw new JudgeError(`it wrote ${MAX_NAMES} files or more; name those to check`);
  return Object.fromEntries(names.map((name) => [name, read(name)]));
}

/** `more` are the streams from descriptor 3 on. */
export async function open(services: Services, rules: PreparedRules, more: Stream[] = []): Promise<CaseRunner> {
  const checkerFor = await openCheckers(services, rules);
  const { outputFile } = rules;
  return {
    async run(runner, program, item, limits) {
      const { given, expected } = item;
      const laid = rules.inputFile || outputFile ? withNamedStreams(item, rules) : item;
      const streams = [{ kind: 'input', data: laid.given.input } as const, OUTPUT, LOG, ...more];
      const launch = { runner, program, item: laid, limits, streams };
      const { facts, failure, folder } = await launchCase(services, rules, launch);
      const printed = facts.streams[1];
      const written = outputFile ? folder?.read(outputFile) : undefined;
      const unwritten = typeof written === 'string' && `it did not write ${outputFile}`;
      const output = typeof written === 'string' ? Buffer.alloc(0) : (written ?? printed);
      const isJustExitCode = failure?.verdict === 'RE' && facts.exitCode !== null && !facts.stopped;
      let isOutputTaken = false;
      return {
        facts,
        output,
        ...(outputFile && { printed }),
        failure: isJustExitCode && expected.exit !== undefined ? undefined : failure,
        written: () => folder && excerptsOfWritten(folder),
        check: () =>
          unwritten && expected.output
            ? { ok: false, message: unwritten }
            : checkChannels(item, { output, exitCode: facts.exitCode ?? 0, folder }, (exchange) =>
                checkerFor(item)(exchange, runner),
              ),
        answer(asked): Expected<Data> {
          const writes = asked.writes && folder && filesLeft(folder, asked.writes, given.files);
          if (asked.output && unwritten) throw new JudgeError(unwritten);
          isOutputTaken = asked.output === true && !outputFile;
          return {
            ...(asked.output && { output: outputFile ? readAll(output) : output }),
            ...(asked.exit && { exit: facts.exitCode ?? 0 }),
            ...(writes && { writes }),
          };
        },
        release() {
          if (!isOutputTaken) discard(printed);
          folder?.remove();
        },
      };
    },
    checkOutput: (runner, item, output) =>
      checkerFor(item)({ input: item.given.input, output, answer: item.expected.output as Data }, runner),
  };
}
