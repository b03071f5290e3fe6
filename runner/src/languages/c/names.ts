/** What a C or C++ file defines and what it expects of others, read from its code without strings and comments. */
import { captures, type Functions } from '../conventions.ts';

const DIRECTIVE = /^[ \t]*#(?:.*\\\n)*.*/gm;
const OPEN_BLOCK = /\b(?:namespace\s+[\w:]+|extern\s*(?:"")?)\s*$/;
const FUNCTION =
  /^(?!(?:static|if|else|for|while|switch|catch)\b)(?=\w)[^\n;(){}=]{0,200}?\b(\w+)(?:::~?(\w+))?\s*\([^;{}]{0,500}\)[\s\w]{0,40}\{/gm;
const PROTOTYPE =
  /(?:\b(?!(?:return|else|new|do|throw)\b)\w+[\s*&]|[^-<>\s]>)[\s*&]{0,20}(\w+)\s*\([^;{}]{0,500}\)[\s\w]{0,40};/g;
const DECLARATOR = /(::)?\b(\w+)\s*(?:\[[^\]]{0,200}\]\s*)*(?:\{\}\s*|\(\)\s*)?(?:,|$)/g;

/** With every body and list of values emptied to `{}`. What a namespace holds is kept. */
export function outerText(code: string): string {
  let [outer, depth, last] = ['', 0, ''];
  for (const piece of code.split(/([{}])/)) {
    if (piece === '{' && depth === 0 && OPEN_BLOCK.test(last.slice(-200))) outer += ';\n';
    else if (piece === '{') outer += depth++ === 0 ? '{}' : '';
    else if (piece === '}') depth = Math.max(0, depth - 1);
    else if (depth === 0) outer += piece;
    last = piece;
  }
  return outer;
}

/** A variable gets a name that no function has, and a class's gets yet another, since neither stands for the other. */
function variablesIn(statement: string, kind?: string): string[] {
  const declarators = statement
    .replace(/\(\s*\*\s*(\w+)[^()]{0,100}\)/g, ' $1')
    .replace(/\((?:[^()]|\([^()]{0,500}\)){0,500}\)/g, '()')
    .replace(/=[^,]*/g, '');
  return Array.from(declarators.matchAll(DECLARATOR), ([, scope, name]) => `${kind ?? scope ?? 'extern '}${name}`);
}

export function declaredNames(code: string): string[] {
  const outer = outerText(code.replace(DIRECTIVE, '')).replace(/^[ \t]+/gm, '');
  const variables = outer
    .split(/;|(?<=\))[\s\w]{0,40}\{\}/)
    .filter((statement) => !/\b(static|typedef|using)\b|\bextern\b[^=]*$/.test(statement))
    .flatMap((statement) => variablesIn(statement));
  return [...captures(code, FUNCTION), ...captures(outer, FUNCTION), ...variables];
}

/** Those that the file declares, and that some file must therefore define. */
export function promisedNames(code: string): string[] {
  return [
    ...captures(code, PROTOTYPE),
    ...captures(code, /\bextern\b([^;{}=]{1,2000});/g).flatMap((statement) => variablesIn(statement, 'extern ')),
    ...captures(code, /\bstatic\b([^;(){}=]{1,500});/g).flatMap((statement) => variablesIn(statement, '::')),
  ];
}

/** A variable or a static function may share its name with a function of another file. */
export function usedNames(code: string): string[] {
  const own = new Set(captures(code, /^static\b[^;(){}=]{0,200}?\b(\w+)\s*\(/gm));
  return [...captures(code, /\b(\w+)\s*\(/g), ...promisedNames(code)].filter((name) => !own.has(name));
}

/** C++ calls no function of another file that it has not declared, so these may be the library's or a class's. */
export function unpromisedNames(code: string): string[] {
  const promised = new Set(promisedNames(code));
  return usedNames(code).filter((name) => !promised.has(name));
}

const DEFINITION = /(?<![\w:~])(\w+)\s*\((?:[^;{}()]|\([^;{}()]{0,200}\)){0,500}\)[\s\w]{0,40}\{/g;

export const C_FUNCTIONS: Functions = {
  definedIn: (code) => captures(outerText(code.replace(DIRECTIVE, '')), DEFINITION).filter((name) => name !== 'main'),
  calledIn(code) {
    const outside = captures(outerText(code), /\b(\w+)\s*\(/g);
    const count = (names: string[], name: string): number => names.filter((other) => other === name).length;
    const all = captures(code, /\b(\w+)\b/g);
    return [...new Set(outside)].filter((name) => count(all, name) > count(outside, name));
  },
  // Outside every body, anything but a prototype may define it: a macro, a pointer, or a definition of the old style.
  mayDefine: (code, name) =>
    code.includes('##') ||
    captures(code, DEFINITION).includes(name) ||
    new RegExp(`\\b${name}\\b(?!\\s*\\([^;{}()]{0,500}\\)\\s*[;,])`).test(outerText(code)),
};
