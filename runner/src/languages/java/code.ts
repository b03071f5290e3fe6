/** Builds a Java solution with cases that are code, each as a class in the package of the classes that it uses. */
import { JudgeError } from '../../model/errors.ts';
import { CompileError } from '../../model/submission.ts';
import {
  CASE_ID,
  type CodeCase,
  hoist,
  namingCalls,
  type Refusals,
  withoutStringsAndComments,
  withRefusedCases,
} from '../code.ts';
import { JVM_CONVENTIONS, packageOf } from '../jvm/conventions.ts';
import { type Artifact, type Build, TEMPORARY } from '../language.ts';
import runner from './CaseRunner.java?raw';

interface OwnClass {
  name: string;
  /** Empty for the unnamed package. */
  home: string;
}

const RUNNER = `${TEMPORARY}/CaseRunner.java`;
const INDEX = `${TEMPORARY}/Cases.java`;
const LEADING_IMPORT = /import\s[^;]*;/;
const USUAL_IMPORTS = ['io', 'util', 'util.function', 'util.stream'].map((name) => `import java.${name}.*;`);
/** Those of `java.util` that cases use most, and whose names an author may have given to a helper. */
const USUAL_CLASS =
  /^((Array|Linked)?List|(Hash|Tree)?(Map|Set)|Stack|Queue|Deque|Iterator|Arrays|Collections|Random)$/;
/** A case is a file of its own, so no solution can cause these. */
const SYNTAX_ERROR =
  /^('.+'|<identifier>|class, interface.*) expected$|^(illegal start|unclosed|not a statement|reached end)/;

function bare(text: string): string {
  return withoutStringsAndComments(text, JVM_CONVENTIONS);
}

function classesIn(source: string): OwnClass[] {
  const code = bare(source);
  const home = packageOf(code);
  let depth = 0;
  return Array.from(code.matchAll(/[{}]|(?<!\.)\b(?:class|interface|enum|record)\s+([^\s<({]+)/g)).flatMap(
    ([mark, name]) => {
      if (!name) depth += mark === '{' ? 1 : -1;
      return name && depth === 0 ? [{ name, home }] : [];
    },
  );
}

function fullName({ name, home }: OwnClass): string {
  return home ? `${home}.${name}` : name;
}

/** Its source, and its class followed by those of the solution that it names. */
function classFor(
  { id, code }: CodeCase,
  all: OwnClass[],
  isHelper: (name: string) => boolean,
): { text: string; classes: string[] } {
  const { head, body } = hoist(code, LEADING_IMPORT);
  const own = all.filter(({ name }) => !isHelper(name));
  const words = [...new Set(bare(`${body}\n${head}`).match(/[\p{L}\p{N}_$]+/gu))];
  const used = words.flatMap((word) => own.find(({ name }) => name === word) ?? []);
  // Nothing can be imported from the unnamed package.
  const home = (used.find((other) => other.home === '') ?? used[0] ?? own[0])?.home ?? '';
  // The solution need not have the reference's packages.
  const names = new Set(own.map(({ name }) => name));
  const kept = head.flatMap((line) => {
    const path = line.replace(/^import\s+(static\s+)?|[\s;]/g, '').split('.');
    const at = /^javax?$/.test(path[0]) ? -1 : path.findLastIndex((part) => names.has(part));
    const named = own.find(({ name }) => name === path[at]);
    if (!named) return line.replaceAll('\n', ' ');
    if (at === path.length - 1) return [];
    return `import ${/\bstatic\b/.test(line) ? 'static ' : ''}${[fullName(named), ...path.slice(at + 1)].join('.')};`;
  });
  const imports = used.filter((other) => other.home !== home).map((other) => `import ${fullName(other)};`);
  const unhidden = all.filter(({ name }) => isHelper(name)).map(({ name }) => `import java.util.${name};`);
  const name = `Case_${id}`;
  const start = [home && `package ${home};`, ...USUAL_IMPORTS, ...unhidden, ...imports, ...kept].join(' ');
  return {
    text: `${start} public class ${name} { public static void umpireRun() throws Throwable { ${body}\n}}\n`,
    classes: [{ name, home }, ...used].map(fullName),
  };
}

/** Each case's first error, without the line that javac quotes. */
function refusalsInLog(log: string): Refusals {
  const refusals: Refusals = new Map();
  for (const [, file, first, line, rest] of log.matchAll(/^(\S+):\d+: error: (.*)\n(.*)\n *\^((?:\n .*)*)/gm)) {
    const id = CASE_ID.exec(file)?.[1];
    if (!id || refusals.has(id)) continue;
    if (SYNTAX_ERROR.test(first)) throw new JudgeError(`a case’s own Java code is wrong: ${first}`);
    const details = rest.split('\n').filter((detail) => detail && !CASE_ID.test(detail));
    refusals.set(id, namingCalls([first, ...details].join('\n'), bare(line).replace(/.*umpireRun/, '')));
  }
  return refusals;
}

/** `buildProgram` builds a whole program, here one that starts from the runner. */
export async function buildCases(build: Build, buildProgram: (build: Build) => Promise<Artifact>): Promise<Artifact> {
  const own = [build.main, ...build.sources].flatMap((name) => classesIn(build.read(name).toString()));
  const given = build.provided
    .filter((name) => build.sources.includes(name))
    .flatMap((name) => classesIn(build.read(name).toString()));
  // By a name that neither the reference nor a provided file has, a case means the library's class.
  const isHelper = (name: string): boolean =>
    USUAL_CLASS.test(name) && build.defined?.includes(name) === false && !given.some((one) => one.name === name);
  const cases = (build.codeCases ?? []).map((item) => ({
    id: item.id,
    file: `${TEMPORARY}/Case_${item.id}.java`,
    ...classFor(item, own, isHelper),
  }));
  for (const { file, text } of cases) build.write(file, text);
  const entries = cases.map(({ id, classes }) => `if (id.equals("${id}")) return "${classes.join(' ')}";`);
  build.write(
    INDEX,
    `package umpire; class Cases { static String classesOf(String id) { ${entries.join('\n')} return ""; } }`,
  );
  build.write(RUNNER, runner);
  const refusals: Refusals = new Map();
  for (;;) {
    const files = cases.filter(({ id }) => !refusals.has(id)).map(({ file }) => file);
    const sources = [...build.sources, RUNNER, INDEX, ...files];
    try {
      const artifact = await buildProgram(Object.assign(Object.create(build), { sources, main: RUNNER }));
      return withRefusedCases({ ...artifact, reports: 'yes' }, refusals);
    } catch (error) {
      if (!(error instanceof CompileError) || !CASE_ID.test(error.message)) throw error;
      const found = [...refusalsInLog(error.message)].filter(([id]) => !refusals.has(id));
      // The log then quotes a case, so it is not for the author.
      if (found.length === 0) throw new JudgeError(`the cases’ code could not be compiled:\n${error.message}`);
      for (const [id, message] of found) refusals.set(id, message);
    }
  }
}
