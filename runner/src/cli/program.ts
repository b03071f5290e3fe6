/** The commands and their options. Each command's code is loaded only when it is called. */

import { Command, Option } from 'commander';
import { EXPORT_FORMATS } from '../model/exported.ts';
import { installedVersion } from '../storage/install.ts';
import {
  addCommand,
  amount,
  engineOptions,
  freshOption,
  groupsOption,
  jsonOption,
  judgingOptions,
  languageOption,
  onlyOption,
  outOption,
  pathList,
  problemOption,
  problemsDirOption,
  publicOnlyOption,
  queueOption,
  wholeNumber,
} from './options.ts';
import { addServerCommands } from './server-program.ts';

export function makeProgram(finish: (exitCode: number) => void): Command {
  const program = new Command('umpire')
    .description('Judges solutions against problems that are folders of YAML cases.')
    .version(installedVersion())
    .showHelpAfterError('(add --help for usage)')
    .addHelpText('after', '\nExample:\n  umpire run solution.py --problem crazy-robot')
    .exitOverride();
  const add = addCommand.bind(undefined, program);

  add(
    'run [paths...]',
    'judge these solutions, or the references and submissions/',
    [
      ...judgingOptions('auto'),
      new Option('--assignment <name>', 'with --gradescope: mark the upload by assignments/NAME.yaml').conflicts([
        'only',
        'problem',
        'case',
        'changed',
        'watch',
      ]),
      new Option('--fail-fast', 'stop each solution at its first failing case'),
      new Option('--case <name>', 'run one case, and show its input and output in full').conflicts('publicOnly'),
      new Option('--changed <ref>', 'only what changed since the merge base; changed problems are verified').conflicts([
        'case',
        'watch',
      ]),
      new Option('--watch', 'judge again whenever a file is saved').conflicts('json'),
    ],
    ['run solution.py --problem crazy-robot', 'run submissions/example-01', 'run --changed origin/main'],
  ).action(async (paths, options) => finish(await (await import('./commands/run.ts')).run(paths, options)));

  add(
    'grade [folder|zip]',
    'grade a class, after judging the references',
    [
      new Option('--assignment <name>', 'mark by assignments/NAME.yaml, and write to reports/NAME/'),
      new Option('--roster <csv>', 'the class list or gradebook export to match students with and fill in'),
      groupsOption(),
      new Option('--column <name>', 'which of the roster’s assignments takes the marks'),
      new Option('--counterexamples', 'find a small failing input for each student who fails only hidden cases'),
      new Option('--reveal', 'show hidden cases whole in feedback, for after the deadline').conflicts('publicOnly'),
      new Option('--challenge', 'stress-test the accepted solutions; no mark changes'),
      new Option('--save', 'with --challenge: add the inputs that they fail on to cases.yaml'),
      ...judgingOptions('required'),
      queueOption(),
    ],
    ['grade submissions --only crazy-robot', 'grade submissions.zip --roster export.csv --column "Homework 1"'],
  ).action(async (source, options) => finish(await (await import('./commands/grade.ts')).grade(source, options)));

  add(
    'similar [folder|zip]',
    'show which of a class’s solutions are alike; nothing is run',
    [
      new Option('--assignment <name>', 'go by assignments/NAME.yaml, and write to reports/NAME/'),
      new Option('--roster <csv>', 'the class list or gradebook export to match students with'),
      groupsOption(),
      new Option('--starter <path>', 'code that everyone was given; may be repeated').argParser(pathList),
      new Option('--against <path>', 'an earlier download or public solutions; may be repeated').argParser(pathList),
      new Option('--top <n>', 'list this many pairs for each problem, whatever their scores').argParser(
        wholeNumber(1, 1e6),
      ),
      ...[problemOption(), onlyOption(), problemsDirOption(), languageOption(), outOption(), jsonOption()],
    ],
    ['similar submissions.zip --assignment hw1', 'similar submissions.zip --against last-year.zip --out reports'],
  ).action(async (source, options) => finish(await (await import('./commands/similar.ts')).similar(source, options)));

  add(
    'term',
    'make a table of all assignments by student',
    [new Option('--roster <csv>', 'the class list, for the rows and their order'), outOption(), jsonOption()],
    ['term', 'term --roster class.csv'],
  ).action(async (options) => finish(await (await import('./commands/term.ts')).term(options)));

  add(
    'stress <path>',
    'search for an input that a solution fails on, and shrink it',
    [
      new Option('--runs <n>', 'stop after this many cases').argParser(wholeNumber(1, 1e12)),
      new Option('--seconds <n>', 'stop after this long (default: 10, once full size is reached)').argParser(amount),
      new Option('--seed <n>', 'the same seed gives the same run').argParser(wholeNumber(0, Number.MAX_SAFE_INTEGER)),
      new Option('--against <path>', 'a solution to trust in place of the reference'),
      new Option('--generator <command>', 'a generator in place of the problem’s, such as "gen.py 1..100 {seed}"'),
      new Option('--tolerance <error>', 'compare numbers within this absolute or relative error').argParser(amount),
      new Option('--save', 'add the failing input to cases.yaml'),
      ...[problemOption(), problemsDirOption(), languageOption(), outOption(), jsonOption(), ...engineOptions('auto')],
    ],
    ['stress solution.py --problem cross-bomb', 'stress fast.cpp --against brute.py --generator "gen.py 1..50 {seed}"'],
  ).action(async (path, options) => finish(await (await import('./commands/stress.ts')).stress(path, options)));

  add(
    'verify [problems...]',
    'check the problems themselves',
    [
      new Option('--strict', 'fail on warnings too'),
      new Option('--mutants', 'break the reference in small ways, and warn of breaks that the cases miss'),
      new Option('--save', 'with --mutants: add the inputs that show them to cases.yaml'),
      new Option('--remeasure', 'measure automatic time limits again, although nothing has changed'),
      problemOption(),
      onlyOption(),
      problemsDirOption(),
      languageOption(),
      jsonOption(),
      publicOnlyOption(),
      freshOption(),
      ...engineOptions('auto'),
    ],
    ['verify crazy-robot', 'verify cross-bomb --mutants --save', 'verify ~/Downloads/hello.zip'],
  ).action(async (names, options) => finish(await (await import('./commands/verify.ts')).verify(names, options)));

  add(
    'new <id>',
    'start a problem that passes verify',
    [
      new Option('--kind <kind>', 'what its cases are')
        .choices(['program', 'function', 'interactive', 'multipass', 'code', 'suite'])
        .default('program'),
      new Option('--function', 'short for --kind function').implies({ kind: 'function' }),
      problemsDirOption(),
    ],
    ['new largest', 'new two-sum --function', 'new stack --kind suite'],
  ).action(async (id, options) => finish((await import('./commands/new.ts')).newProblem(id, options)));

  add(
    'starter <problem>',
    'print the file that a solution to a function problem starts from',
    [new Option('--language <id>', 'such as python or cpp').makeOptionMandatory(), problemsDirOption()],
    ['starter undestroyed-buildings --language python > solution.py'],
  ).action(async (name, options) => finish(await (await import('./commands/starter.ts')).starter(name, options)));

  add(
    'import <path>',
    'convert a Kattis/ICPC or Polygon package, or input and answer files, into problems/',
    [problemsDirOption()],
    ['import hello.zip'],
  ).action(async (path, options) => finish(await (await import('./commands/import.ts')).importProblem(path, options)));

  add(
    'export <problem>',
    'write a problem’s public cases for students, or all of it as a Kattis package',
    [
      new Option('--format <name>', 'whom it is for').choices(EXPORT_FORMATS).makeOptionMandatory(),
      new Option('--out <dir>', 'a new or an empty folder').makeOptionMandatory(),
      problemsDirOption(),
      ...engineOptions('auto'),
    ],
    ['export crazy-robot --format student --out handout', 'export crazy-robot --format kattis --out crazyrobot'],
  ).action(async (name, options) => finish(await (await import('./commands/export.ts')).exportProblem(name, options)));

  add(
    'init [folder]',
    'lay out a workspace with the bundled problems and the example class',
    [],
    ['init course'],
  ).action(async (folder) => finish((await import('./commands/init.ts')).init(folder)));

  add(
    'doctor',
    'list the languages that work and the protections in force',
    [jsonOption(), ...engineOptions('auto')],
    ['doctor'],
  ).action(async (options) => finish(await (await import('./commands/doctor.ts')).doctor(options)));
  addServerCommands(program, finish);
  return program;
}
