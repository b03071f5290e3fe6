/** The C or C++ that follows a solution in its file, and holds the cases. */
import { type CodeCase, hoist, withoutStringsAndComments } from '../../code.ts';
import { captures } from '../../conventions.ts';
import { C_CONVENTIONS } from '../conventions.ts';
import type { Dialect } from '../gcc.ts';

export const LEADING_INCLUDE = /#[ \t]*include\b.*/;

/** A case may use these without an `#include`, whichever headers the solution happens to have. */
const C_HEADERS: Record<string, string> = {
  'stdio.h': `printf puts putchar fprintf sprintf snprintf scanf sscanf fscanf getchar fgets fputs fgetc fputc fopen
    fclose fread fwrite fflush stdin stdout stderr FILE EOF`,
  'stdlib.h': 'malloc calloc realloc free exit abort abs labs atoi atof strtol qsort rand srand NULL size_t',
  'string.h': 'strlen strcmp strncmp strcpy strncpy strcat strchr strstr strdup memcpy memmove memset memcmp',
  'math.h': 'fabs sqrt pow floor ceil round sin cos exp log isnan isinf NAN INFINITY M_PI',
  'ctype.h': 'isalpha isdigit isspace isupper islower toupper tolower',
  'limits.h': 'INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN',
  'stdint.h': 'int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t',
  'stdbool.h': 'bool true false',
  'assert.h': 'assert',
};

/** These it may also use without `std::`. */
const CPP_HEADERS: Record<string, string> = {
  iostream: 'cout cin cerr endl boolalpha fixed',
  iomanip: 'setprecision setw setfill',
  string: 'string to_string getline',
  sstream: 'stringstream istringstream ostringstream',
  stdexcept: 'exception logic_error runtime_error invalid_argument out_of_range',
  algorithm: 'sort reverse min max',
  utility: 'pair make_pair move swap',
  memory: 'unique_ptr shared_ptr make_unique make_shared',
  vector: 'vector',
  map: 'map',
  set: 'set',
  unordered_map: 'unordered_map',
  unordered_set: 'unordered_set',
};

/** Names in those headers that a solution without them may have given to a variable or a type. */
const COMMON_NAMES = 'index rindex random div remove rename system select y0 y1 yn j0 j1 jn gamma exp log uint ulong';
/** GCC lets these pass, and the call then works or fails by luck. */
const C_ERRORS = ['implicit-function-declaration', 'int-conversion', 'incompatible-pointer-types'];
/** A teacher's `-Werror` is meant for the solution. */
const IGNORED = ['unused-variable', 'unused-but-set-variable', 'unused-result', 'unused-value', 'pedantic', 'shadow'];

export function bare(text: string): string {
  return withoutStringsAndComments(text, C_CONVENTIONS);
}

export function functionsIn(code: string): string[] {
  const names = captures(code, /\b(\w+)\s*\([^;{}()]{0,500}(?:\([^;{}]{0,200})?\)[\s\w]{0,40}\{/g);
  return names.filter((name) => !/^(if|for|while|switch|catch|main)$/.test(name));
}

function typesIn(code: string): string[] {
  return captures(
    code,
    /\b(?:class|struct|union|enum|using|define)\s+(\w+)\b(?!::)|\btypedef\b[^;{]{0,200}\b(\w+)\s*;|\}[ \t]*(\w+)\s*;/g,
  );
}

function withMacrosRestored(names: string[], text: string): string {
  const pragmas = (verb: string): string => names.map((name) => `#pragma ${verb}_macro("${name}")\n`).join('');
  return `${pragmas('push')}${text}${pragmas('pop')}`;
}

/** The standard headers that the cases need, and the names of `std` that they use bare. */
function standardNames(dialect: Dialect, solution: string, cases: string): { includes: string; usings: string } {
  const functions = functionsIn(solution);
  const own = new Set([...functions, ...typesIn(solution)]);
  if (own.has('bool') || own.has('true') || /\btrue\b[^;]{0,40}\}/.test(solution))
    own.add('bool').add('true').add('false');
  const words = new Set(captures(cases, /(?<!\.|->)\b(\w+)/g));
  const qualified = new Set(captures(cases, /\bstd::(\w+)/g));
  const usedOf = (names: string): string[] =>
    names.split(/\s+/).filter((name) => qualified.has(name) || (words.has(name) && !own.has(name)));
  const headers = Object.entries(dialect === 'c' ? C_HEADERS : { ...C_HEADERS, ...CPP_HEADERS });
  const includes = headers.flatMap(([header, names]) => (usedOf(names).length > 0 ? `#include <${header}>\n` : []));
  if (dialect === 'c++') {
    const names = Object.values(CPP_HEADERS).flatMap(usedOf);
    const usings = names.flatMap((name) => (own.has(name) ? [] : `using std::${name};`));
    return { includes: includes.join(''), usings: usings.join(' ') };
  }
  // The library's declaration of a name that the solution has taken goes under another.
  const common = COMMON_NAMES.split(' ').filter((name) => new RegExp(`\\b${name}\\b(?!\\s*\\()`).test(solution));
  const taken = [...new Set([...functions, ...common])];
  const renames = taken.map((name) => `#undef ${name}\n#define ${name} umpire_library_${name}\n`);
  return { includes: withMacrosRestored(taken, [...renames, ...includes].join('')), usings: '' };
}

/** `solution` is all of its code, without strings and comments. */
export function casesText(dialect: Dialect, isGcc: boolean, solution: string, cases: CodeCase[]): string {
  const parts = cases.map(({ id, code }) => ({ id, ...hoist(code, LEADING_INCLUDE) }));
  const { includes, usings } = standardNames(dialect, solution, parts.map(({ body }) => bare(body)).join('\n'));
  const ownIncludes = new Map(parts.flatMap(({ id, head }) => head.map((line) => [line, id])));
  const diagnostics = (level: string, names: string[]): string[] =>
    names.map((name) => `#pragma GCC diagnostic ${level} "-W${name}"`);
  // Optimising every case would take longer than building the solution.
  const plain = `__attribute__((${isGcc ? 'optimize("O0")' : 'optnone'}))`;
  const functions = parts.map(({ id, body }) =>
    withMacrosRestored(
      captures(body, /^[ \t]*#[ \t]*(?:define|undef)[ \t]+(\w+)/gm),
      `#line 1 "case-${id}"\n${plain} static void umpire_case_${id}(void) { ${usings} {\n#line 1\n${body}\n;}}\n`,
    ),
  );
  return [
    ...['int', 'double', 'float', 'long', 'endl'].map((name) => `#undef ${name}`),
    '#line 1 "cases"',
    ...diagnostics('ignored', IGNORED),
    includes,
    ...Array.from(ownIncludes, ([line, id]) => `#line 1 "case-${id}"\n${line}`),
    ...diagnostics('error', dialect === 'c' ? ['format', ...C_ERRORS] : ['format']),
    ...functions,
    '#line 1 "cases"',
    ...diagnostics('ignored', ['long-long']),
    'typedef void (*umpire_code)(void);',
    `${dialect === 'c' ? '' : 'extern "C" '}void umpire_add_cases(umpire_code (*)(unsigned long long));`,
    `${plain} static umpire_code umpire_find(unsigned long long umpire_id) {`,
    ...parts.map(({ id }) => `if (umpire_id == 0x${id}ULL) return umpire_case_${id};`),
    'return (umpire_code)0; }',
    `${plain} __attribute__((constructor)) static void umpire_add(void) { umpire_add_cases(umpire_find); }\n`,
  ].join('\n');
}
