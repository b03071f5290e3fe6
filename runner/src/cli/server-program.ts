/** The online judge's commands. */
import { type Command, Option } from 'commander';
import { addCommand, engineOptions, idList, problemsDirOption, queueOption, wholeNumber } from './options.ts';

export function addServerCommands(program: Command, finish: (exitCode: number) => void): void {
  const data = (): Option =>
    new Option('--data <dir>', 'where the database is (default: the workspace’s umpire-data/)');
  const json = (): Option => new Option('--json', 'print { name, password, token }');

  addCommand(
    program,
    'serve',
    'run the online judge',
    [
      data(),
      new Option('--port <n>', '0 takes any free port').argParser(wholeNumber(0, 65_535)).default(8080),
      new Option('--host <address>', 'where to listen').default('127.0.0.1'),
      new Option('--trust-proxy', 'take clients’ addresses from the proxy in front'),
      new Option('--submit-rate <n>', 'submissions a minute for each student')
        .argParser(wholeNumber(1, 1e6))
        .default(30),
      ...[queueOption(), problemsDirOption(), ...engineOptions('required')],
    ],
    ['serve --port 8080'],
  ).action(async (options) => (await import('./commands/serve.ts')).serve(options));

  addCommand(
    program,
    'worker',
    'judge what serve or grade puts in a queue',
    [
      queueOption().makeOptionMandatory(),
      new Option('--languages <id,id>', 'take only these (default: all that work here)').argParser(idList),
      ...engineOptions('required'),
    ],
    ['worker --queue redis://localhost'],
  ).action(async (options) => (await import('./commands/worker.ts')).worker(options));

  const user = addCommand(program, 'user', 'manage the online judge’s accounts', [], ['user add s01']);
  addCommand(
    user,
    'add <name>',
    'make an account, and print its password and API token',
    [new Option('--teacher', 'a teacher’s account'), data(), json()],
    ['user add s01 --json'],
  ).action(async (name, options) => finish(await (await import('./commands/user.ts')).addUser(name, options)));
  addCommand(
    user,
    'reset <name>',
    'replace an account’s password and API token',
    [data(), json()],
    ['user reset s01'],
  ).action(async (name, options) => finish(await (await import('./commands/user.ts')).resetUser(name, options)));

  addCommand(
    program,
    'backup <folder>',
    'copy the online judge’s data, even while it runs',
    [data()],
    ['backup backups/monday'],
  ).action(async (folder, options) => finish((await import('./commands/backup.ts')).backup(folder, options)));
}
