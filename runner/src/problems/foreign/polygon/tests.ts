/** The tests of a Polygon package: its files or, where it lacks them, the commands that make them. */
import type { Languages } from '../../../languages/languages.ts';
import { listed } from '../../../model/lists.ts';
import { counted } from '../../../model/units.ts';
import { attribute, type Descriptor, type Element, elementsAt, textAt } from './descriptor.ts';
import { findGenerator, needed, needsWindows } from './programs.ts';

export interface Test {
  /** As cases.yaml has it. */
  entry: {
    name: string;
    input?: { file: string };
    command?: string[];
    commandWrites?: string;
    output?: { file: string } | { from: 'reference' };
  };
  isSample: boolean;
  group?: string;
  points?: number;
}

/** The width in `tests/%02d` is the least that a number has. */
function fillIn(pattern: string, index: number): string {
  return pattern.replaceAll('\\', '/').replace(/%(\d*)d/, (_, width) => String(index).padStart(Number(width), '0'));
}

/** testlib makes its seed from the words, so none may change. Only double quotes group them, as on Windows. */
export function wordsOf(command: string): string[] {
  return (command.match(/(?:"[^"]*"|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"/g, '$1'));
}

function commandOf(pack: Descriptor, test: Element, typed: string, languages: Languages): string[] | undefined {
  if (/[|<>]|\{seed\}/.test(typed.replace(/"[^"{]*"/g, '')))
    return pack.refuse(test, `the command "${typed}"; download the full package, which has its test`);
  const [name = '', ...words] = wordsOf(typed);
  const generator = findGenerator(pack, name);
  if (!generator) return pack.complain(test, `this test is missing, and so is its generator, "${name}"`);
  const program = needed(pack, generator, 'generator', languages);
  if (program && needsWindows(pack, program))
    return pack.refuse(generator, `%I64d in ${program}; write %lld, or download the full package`);
  return program ? [program, ...words] : undefined;
}

/** Polygon judges by the testset "tests". Others, such as pretests, repeat some of it. */
export function findTestset(pack: Descriptor): Element | undefined {
  const all = pack.all('judging/testset');
  const chosen = all.find((testset) => attribute(testset, 'name') === 'tests') ?? all[0];
  pack.leaveOut(
    `only the testset "${attribute(chosen, 'name')}" is judged, and not`,
    all.filter((testset) => testset !== chosen).map((testset) => attribute(testset, 'name') ?? ''),
  );
  return chosen ?? pack.complain(pack.root, 'there is no <testset> in <judging>');
}

function countTests(pack: Descriptor, testset: Element, elements: Element[]): number {
  const count = pack.number(testset, 'test-count', textAt(testset, 'test-count')) ?? elements.length;
  if (elements.length > 0 && count !== elements.length)
    return pack.complain(testset, `test-count is ${count}, but <tests> lists ${elements.length}`) ?? 0;
  if (count === 0 || count > 200_000) return pack.complain(testset, 'a testset needs 1 to 200,000 tests') ?? 0;
  return count;
}

export function readTests(pack: Descriptor, testset: Element, languages: Languages, needsAnswers: boolean): Test[] {
  const elements = elementsAt(testset, 'tests/test');
  const inputs = textAt(testset, 'input-path-pattern') ?? '';
  const answers = textAt(testset, 'answer-path-pattern') ?? `${inputs}.a`;
  if (![inputs, answers].every((pattern) => /%\d?\d?d/.test(pattern) && !/%\d{3}/.test(pattern)))
    return pack.complain(testset, 'expected path patterns such as tests/%02d and tests/%02d.a') ?? [];
  const missing: string[] = [];
  const tests = Array.from({ length: countTests(pack, testset, elements) }, (_, at): Test => {
    const element: Element | undefined = elements[at];
    const [input, answer] = [inputs, answers].map((pattern) => fillIn(pattern, at + 1));
    const entry: Test['entry'] = { name: fillIn('%02d', at + 1) };
    const command = attribute(element, 'cmd');
    if (pack.has(input)) entry.input = { file: input };
    else if (command) {
      entry.command = commandOf(pack, element, command, languages);
      entry.commandWrites = attribute(element, 'from-file');
    } else missing.push(input);
    // An input that is generated here may differ from the one that the package's answer is for.
    if (entry.input && pack.has(answer)) entry.output = { file: answer };
    else if (needsAnswers) entry.output = { from: 'reference' };
    return {
      entry,
      isSample: attribute(element, 'sample') === 'true',
      group: attribute(element, 'group'),
      points: pack.number(element, 'points', attribute(element, 'points')),
    };
  });
  if (missing.length > 0) pack.complain(testset, `the package lacks tests that no command makes: ${listed(missing)}`);
  return tests;
}

export function noteOnMade(pack: Descriptor, tests: Test[], hasReference: boolean): void {
  const generated = tests.filter(({ entry }) => entry.command).length;
  const unanswered = tests.filter(({ entry }) => entry.output && 'from' in entry.output).length;
  if (generated > 0)
    pack.notes.push(`the package lacks ${counted(generated, 'input')}, which its generators make here`);
  if (unanswered === 0) return;
  const lacks = `the package lacks ${counted(unanswered, 'answer')}`;
  if (hasReference) pack.notes.push(`${lacks}, which its main solution, or else an accepted one, gives here`);
  else pack.complain(pack.root, `${lacks}, and has no right solution that Umpire can build; download the full package`);
}
