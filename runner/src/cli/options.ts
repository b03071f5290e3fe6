/** Options that several commands share, so that each has one name and one meaning. */

import { type Command, InvalidArgumentError, Option } from 'commander';
import { SANDBOX_MODES, type SandboxMode } from '../model/sandbox-mode.ts';
import type { WorkspaceOptions } from '../workspace/workspace.ts';

export interface EngineFlags {
  jobs?: number;
  sandbox: SandboxMode;
}

export interface JudgingOptions extends WorkspaceOptions, EngineFlags {
  out?: string;
  json?: boolean;
  fresh?: boolean;
  failFast?: boolean;
  publicOnly?: boolean;
  gradescope?: string;
  queue?: string;
  counterexamples?: boolean;
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < min || Number(text) > max)
      throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
    return Number(text);
  };
}

export function amount(text: string): number {
  if (text.trim() === '' || !(Number(text) >= 0 && Number.isFinite(Number(text))))
    throw new InvalidArgumentError('Expected a number, 0 or more.');
  return Number(text);
}

export function idList(text: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...text
      .split(',')
      .map((id) => id.trim())
      .filter(Boolean),
  ];
}

export function pathList(path: string, earlier: string[] = []): string[] {
  return [...earlier, path];
}

export const groupsOption = (): Option =>
  new Option('--groups <csv>', 'who is in which group, where the roster does not say');
export const onlyOption = (): Option =>
  new Option('--only <id,id>', 'the problems that count').argParser(idList).conflicts('problem');
export const queueOption = (): Option =>
  new Option('--queue <url>', 'the Redis through which workers judge, as redis://HOST:PORT');
export const outOption = (): Option =>
  new Option('--out <dir>', 'where reports go (default: the workspace’s reports/)');
export const problemsDirOption = (): Option =>
  new Option('--problems-dir <dir>', 'where the problems are (default: the workspace’s problems/)');
export const problemOption = (): Option =>
  new Option('--problem <id|dir>', 'the problem to judge against, whatever the files are called');
export const languageOption = (): Option =>
  new Option('--language <id>', 'the language for an extension that several share, such as pypy');
export const jsonOption = (): Option => new Option('--json', 'print the JSON report, and nothing else');
export const publicOnlyOption = (): Option => new Option('--public-only', 'show only the verdicts of hidden cases');
export const freshOption = (): Option =>
  new Option('--fresh', 'run every case again rather than reuse stored verdicts');

export function engineOptions(sandbox: SandboxMode): Option[] {
  return [
    new Option('-j, --jobs <n>', 'programs at once (default: the cores that may be used)').argParser(
      wholeNumber(1, 1024),
    ),
    new Option('--sandbox <mode>', 'without containment: refuse, or warn; off never contains')
      .choices(SANDBOX_MODES)
      .default(sandbox),
  ];
}

export function judgingOptions(sandbox: SandboxMode): Option[] {
  return [
    problemOption(),
    onlyOption(),
    problemsDirOption(),
    languageOption(),
    outOption(),
    jsonOption(),
    publicOnlyOption(),
    new Option('--gradescope <file>', 'write Gradescope’s results.json for one student'),
    freshOption(),
    ...engineOptions(sandbox),
  ];
}

export function addCommand(
  parent: Command,
  usage: string,
  description: string,
  options: Option[],
  examples: string[],
): Command {
  const command = parent.command(usage).description(description);
  for (const option of options) command.addOption(option);
  return command.addHelpText(
    'after',
    `\nExample${examples.length > 1 ? 's' : ''}:\n${examples.map((line) => `  umpire ${line}`).join('\n')}`,
  );
}
