/** The commands and their options. Each command's code is loaded only when it is called. */
import { Command, Option } from 'commander';
import { installedVersion } from '../storage/install.ts';
import { engineOptions, jsonOption, judgingOptions } from './options.ts';

export function makeProgram(finish: (exitCode: number) => void): Command {
  const program = new Command('umpire')
    .description('Judges solutions against problems that are folders of YAML cases.')
    .version(installedVersion())
    .showHelpAfterError('(add --help for usage)')
    .addHelpText('after', '\nExample:\n  umpire run solution.py --problem crazy-robot')
    .exitOverride();
  const add = (
    usage: string,
    description: string,
    options: Option[],
    examples: string[],
    parent = program,
  ): Command => {
    const command = parent.command(usage).description(description);
    for (const option of options) command.addOption(option);
    return command.addHelpText(
      'after',
      `\nExample${examples.length > 1 ? 's' : ''}:\n${examples.map((line) => `  umpire ${line}`).join('\n')}`,
    );
  };

  add(
    'run [paths...]',
    'judge these solutions, or the references and submissions/',
    [...judgingOptions('auto'), new Option('--fail-fast', 'stop each solution at its first failing case')],
    ['run solution.py --problem crazy-robot', 'run submissions/example-01'],
  ).action(async (paths, options) => finish(await (await import('./commands/run.ts')).run(paths, options)));

  add('grade [folder]', 'grade a class, after judging the references', judgingOptions('required'), [
    'grade submissions --only crazy-robot',
  ]).action(async (source, options) => finish(await (await import('./commands/grade.ts')).grade(source, options)));

  add(
    'doctor',
    'list the languages that work and the protections in force',
    [jsonOption(), ...engineOptions('auto')],
    ['doctor'],
  ).action(async (options) => finish(await (await import('./commands/doctor.ts')).doctor(options)));
  return program;
}
