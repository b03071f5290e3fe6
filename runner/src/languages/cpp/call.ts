/** The code that follows a solution in its file and calls it. */
import { type Method, methodsOf, type Signature, spellingsOf, type ValueType } from '../../model/signature.ts';
import { WIRE_NAMES } from '../wire-names.ts';
import driver from './driver.hpp?raw';
import { nameOf } from './starter.ts';

const CANNOT_BE_MACROS = ['defined', 'and', 'or', 'not'];

function wireOf(type: ValueType): string {
  return type.kind === 'array' ? `Array<${wireOf(type.element)}>` : WIRE_NAMES[type.kind];
}

/** Statements that read the arguments, give them to `call` and write the result. */
function statementsFor({ parameters, returns, result }: Method, call: (values: string) => string): string {
  const declared = parameters.map(
    ({ name, type }, at) => `${name === result ? 'Changed' : 'Argument'}<${wireOf(type)}> argument${at}; `,
  );
  const called = call(parameters.map((_, at) => `argument${at}.passed()`).join(', '));
  if (returns.kind !== 'void') return `${declared.join('')}${wireOf(returns)}::write(${called});`;
  const changed = parameters.findIndex(({ name }) => name === result);
  return `${declared.join('')}${called}; ${changed < 0 ? 'put_raw("null")' : `argument${changed}.write()`};`;
}

function spellingsIn(code: string, name: string): string[] {
  return [...new Set(Object.values(spellingsOf(name)).map(nameOf))].filter((word) =>
    new RegExp(`\\b${word}\\b`).test(code),
  );
}

function classCalls(signature: Signature, methods: Method[], code: string): string {
  const [owner = signature.name] = spellingsIn(code, signature.name);
  const cases = methods.map((method, at) => {
    const [name = method.name] = spellingsIn(code, method.name);
    return `case ${at + 1}: { ${statementsFor(method, (values) => `object->${name}(${values})`)} break; }`;
  });
  return `int calls = next<int>(cursor);
Int::skip(cursor);
put_raw("[");
${statementsFor(signature, (values) => `auto *object = umpire_driver::held(new ::${owner}(${values}))`)}
while (--calls > 0) {
put_raw(",");
switch (next<int>(cursor)) {
${cases.join('\n')}
}
}
put_raw("]");`;
}

function functionCalls(signature: Signature, code: string): string[] {
  const owners = [...(/\bSolution\b/.test(code) ? ['umpire_driver::held(new ::Solution())->'] : []), '::'];
  return owners.flatMap((owner) =>
    spellingsIn(code, signature.name).map((name) => statementsFor(signature, (values) => `${owner}${name}(${values})`)),
  );
}

/** The drivers that may fit this code, likeliest first. Each first undoes any macro that could change it, such as `int`. */
export function driversFor(signature: Signature, code: string): string[] {
  const own = methodsOf(signature).flatMap(({ name }) => Object.values(spellingsOf(name)));
  const bodies = signature.methods ? [classCalls(signature, signature.methods, code)] : functionCalls(signature, code);
  const driverWords = new Set(driver.replace(/\/\/.*/g, '').match(/\b[A-Za-z]\w*/g));
  return bodies.map((body) => {
    const calls = `namespace umpire_driver {
static bool run() {\n${body}\nreturn finish();\n}
static const bool called = run();
}\n`;
    const callWords = calls.match(/\b[A-Za-z]\w*/g)?.filter((word) => !own.includes(word)) ?? [];
    const undone = [...new Set([...driverWords, ...callWords])]
      .filter((word) => !CANNOT_BE_MACROS.includes(word))
      .map((word) => `#undef ${word}\n`);
    return `\n\n${undone.join('')}#line 1 "driver"\n${driver}${calls}`;
  });
}
