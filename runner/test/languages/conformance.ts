/** The problems and programs of `fixtures/functions/conformance.yaml`, for one language. */
import { parse, stringify } from 'yaml';
import { readSignature } from '../../src/kinds/function/settings.ts';
import { makeRandom, seededSource } from '../../src/modules/random.ts';
import { problemSchema } from '../../src/problems/problem-schema.ts';
import { FIXTURES, read } from '../support/umpire.ts';

const { problems, programs } = parse(read(FIXTURES, 'functions/conformance.yaml'));
const NODES = 100_000;
const TEXT = String.raw`"한글 😀 \"q\" \\ \n\t\0 ] , $x %s é"`;

const random = makeRandom(seededSource(1));
const many = (count, make) => random.array(count, make).join(', ');
const listOf = (make) => () => `[${many(random.int(0, 12), make)}]`;
const signed = (bits) => () => BigInt.asIntN(random.int(1, bits), random.int(0n, 2n ** 64n - 1n));

/** Any finite double, by its bits. */
function anyDouble() {
  const [value] = new Float64Array(BigUint64Array.of(random.int(0n, 2n ** 64n - 1n)).buffer);
  return Number.isFinite(value) ? value : anyDouble();
}

/** In YAML, of characters from every length in UTF-8, and those that decoders treat specially. */
function anyText() {
  const special = random.pick([0x85, 0x2028, 0xfeff, 0xfffd, 0xffff]);
  const ranges = [
    [0, 0x7f],
    [0x80, 0x7ff],
    [0x800, 0xd7ff],
    [0xe000, 0xffff],
    [0x10000, 0x10ffff],
    [special, special],
  ];
  const character = () =>
    `\\U${random
      .int(...random.pick(ranges))
      .toString(16)
      .padStart(8, '0')}`;
  return `"${random.array(random.int(0, 8), character).join('')}"`;
}

function anyTree() {
  const levels = [];
  for (let places = 1; places > 0 && levels.length < 40; places += levels.at(-1) === null ? -1 : 1)
    levels.push(random.int(0, 2) === 0 ? null : signed(32)());
  return `[${levels.map(String)}]`;
}

const ASCII = Array.from({ length: 128 }, (_, code) => `"\\x${code.toString(16).padStart(2, '0')}"`);
/** In YAML, the values that each method of `Echo` is given. */
const VALUES = {
  echoInt: ['-2147483648', '2147483647', '0'],
  echoLong: ['-9223372036854775808', '9007199254740993', '0'],
  echoDouble: ['-1.5e-300', '0'],
  echoBool: ['true', 'false'],
  echoString: [TEXT, '""'],
  echoChar: ['a', '7', `'"'`],
  echoDoubles: [`[0.1, -2, 1.7976931348623157e308, 5e-324, 123456789.12345679, ${many(300, anyDouble)}]`, '[]'],
  echoBools: [`[true, false, true, ${many(70, () => random.pick([true, false]))}]`, '[]'],
  echoLongs: [`[[9223372036854775807, -9007199254740993], [], [1], ${many(30, listOf(signed(64)))}]`, '[]'],
  echoStrings: [`[[${TEXT}, ""], ["0110"], ${many(30, listOf(anyText))}]`, '[[]]'],
  echoChars: [`[[${ASCII}], []]`],
  echoDeep: [`[[[2147483647], []], [], [[1, 2], [3, 4]], ${many(6, listOf(listOf(signed(32))))}]`, '[]'],
  echoList: ['[1, -2147483648, 1]', '[]'],
  echoLists: [`[[], ${many(10, listOf(signed(32)))}]`, '[]'],
  echoTree: ['[3, 9, 20, null, null, 15, 7]', '[0]', '[]'],
  echoTrees: [`[[], ${many(20, anyTree)}]`],
  keepList: ['[4, 5]', '[]'],
  keepTree: ['[1, null, 2]', '[]'],
  keepChars: ['[[a, b], [c]]'],
};

function echoFiles() {
  const pairs = Object.entries(VALUES).flatMap(([name, values]) => values.map((value) => [name, value]));
  const calls = pairs.map(([name, value]) => `[${name}, ${value}]`);
  const list = Array.from({ length: NODES }, (_, at) => at);
  const [left, right] = [
    list.flatMap((at) => (at < 2 ? [at] : [null, at])),
    list.flatMap((at) => (at ? [null, at] : [at])),
  ];
  return {
    'cases.yaml': `samples:
  - input: [[Echo], ${calls.join(', ')}, [doNothing]]
    output: [null, ${pairs.map(([, value]) => value).join(', ')}, null]
  - { input: { file: large.in }, output: { file: large.out } }
`,
    'large.in': JSON.stringify([['Echo'], ['echoList', list], ['echoTree', left], ['keepTree', right]]),
    'large.out': JSON.stringify([null, list, left, right]),
  };
}

export const CONFORMANCE_PROBLEMS = Object.fromEntries(
  Object.entries(problems).flatMap(([id, { cases, ...settings }]) =>
    Object.entries({
      'problem.yaml': stringify({ ...settings, limits: { time: '10s' } }),
      ...(cases ? { 'cases.yaml': stringify({ samples: cases }) } : echoFiles()),
    }).map(([name, text]) => [`problems/${id}/${name}`, text]),
  ),
);

function starterOf(language, id) {
  const { cases, ...given } = problems[id];
  const settings = problemSchema.parse(given);
  return language.starter(readSignature({ value: ([key]) => settings[key] }));
}

export function conformancePrograms(language, fixture) {
  const sources = parse(read(FIXTURES, `functions/${fixture}.yaml`));
  return Object.entries(programs).map(([name, { starter, casesIn, ...program }]) => {
    const source = starter ? starterOf(language, program.problem) : sources[name];
    if (source === undefined) throw new Error(`functions/${fixture}.yaml has no program "${name}"`);
    const files = { [`solution${language.extensions[0]}`]: source };
    return [name, { ...program, cases: casesIn?.[language.id] ?? program.cases, files }];
  });
}
