import { expect, test } from 'vitest';
import { makeProgram } from '../../src/cli/program.ts';
import { ROOT, read } from '../support/umpire.ts';

test('every command has an example in its help, and the manual has all its options', () => {
  const manual = ['commands', 'server'].map((page) => read(ROOT, `docs/${page}.md`)).join('');
  const all = (command) => [command, ...command.commands.flatMap(all)];
  for (const command of all(makeProgram(() => {}))) {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(/\nExamples?:\n {2}umpire /);
    for (const { long } of command.options)
      if (long !== '--version') expect(manual).toMatch(new RegExp(`${long}(?![\\w-])`));
  }
});
