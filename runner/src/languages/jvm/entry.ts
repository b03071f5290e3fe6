/** Finds the method to start from among the classes that the compiler made. */
import { basename, dirname, parse } from 'node:path';
import { type Signature, spellingsOf, type Method as Wanted } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import type { Build } from '../language.ts';
import { ACCESS, type ClassFile, type Method } from './class-file.ts';
import { argumentShapes, takesPlainTypes } from './shapes.ts';

export interface Entry {
  owner: ClassFile;
  method: Method;
  /** The source that it came from. */
  file: string;
}

type Preference = (entry: Entry) => boolean;

const LOCAL_CLASS = /\$\d/;
const CONSTRUCTOR = '<init>';
const WITH_ARGUMENTS = '([Ljava/lang/String;)V';

const isStatic = ({ access }: Method): boolean => (access & ACCESS.static) !== 0;
const isPublic: Preference = ({ method }) => (method.access & ACCESS.public) !== 0;
const isTopLevel: Preference = ({ owner }) => !owner.name.includes('$');

function isInClass(name: string, { owner }: Entry): boolean {
  return (
    owner.name
      .replace(/\$Companion$/, '')
      .split(/[.$]/)
      .at(-1) === name
  );
}

/** Of several sources with the recorded name, the one whose folder spells the class's package. */
function sourceOf({ name, sourceFile }: ClassFile, sources: string[]): string {
  const named = sources.filter((source) => basename(source) === sourceFile);
  const folder = dirname(name.replaceAll('.', '/'));
  return named.find((source) => dirname(source).endsWith(folder)) ?? named[0] ?? sourceFile;
}

/** Each class's own methods, and the instance methods that it inherits from an abstract class of the solution, or from any. */
function callable(build: Build, classes: ClassFile[], fromAny = false): Entry[] {
  const byName = new Map(classes.map((owner) => [owner.name, owner]));
  const inherited = (heir: ClassFile): Method[] => {
    const parent = byName.get(heir.parent);
    if (!parent || !(fromAny || parent.access & ACCESS.abstract)) return [];
    return [
      ...parent.methods.filter((method) => !isStatic(method) && method.name !== CONSTRUCTOR),
      ...inherited(parent),
    ].filter(({ name, descriptor }) => !heir.methods.some((own) => own.name === name && own.descriptor === descriptor));
  };
  return classes
    .filter(({ name }) => !LOCAL_CLASS.test(name))
    .flatMap((owner) => {
      const file = sourceOf(owner, build.sources);
      const isAbstract = (owner.access & ACCESS.abstract) !== 0;
      const methods = isAbstract ? owner.methods.filter(isStatic) : [...owner.methods, ...inherited(owner)];
      return methods.filter(({ access }) => !(access & ACCESS.bridge)).map((method) => ({ owner, method, file }));
    });
}

function narrow(entries: Entry[], preferences: Preference[]): Entry[] {
  return preferences.reduce((left, prefers) => (left.some(prefers) ? left.filter(prefers) : left), entries);
}

/** `usualClass` is the one that online judges ask for. */
function choose(build: Build, entries: Entry[], usualClass: string, tieBreaks: Preference[]): Entry {
  const likely = narrow(entries, [({ file }) => file === build.main, (entry) => isInClass(usualClass, entry)]);
  const chosenFile = build.chooseEntry([...new Set(likely.map(({ file }) => file))]);
  const best = narrow(likely, [
    ({ file }) => file === chosenFile,
    ...tieBreaks,
    (entry) => isInClass(parse(chosenFile).name, entry),
    isTopLevel,
  ]);
  if (best.length === 1) return best[0];
  const names = best.map(({ owner, method }) => `${owner.name}.${method.name}`).join(', ');
  throw new CompileError(`several methods could be the one to call (${names}); keep one, in a class ${usualClass}`);
}

/** A `public static main(String[])`, or failing that one of the looser forms that Java 25 starts. */
export function findMain(build: Build, classes: ClassFile[]): Entry {
  const mains = callable(build, classes).filter(
    ({ method }) => method.name === 'main' && [WITH_ARGUMENTS, '()V'].includes(method.descriptor),
  );
  if (mains.length === 0) throw new CompileError('there is no main method to start the program from');
  const strictest = narrow(mains, [
    ({ file }) => file === build.main,
    ({ method }) => isStatic(method),
    ({ method }) => method.descriptor === WITH_ARGUMENTS,
    isPublic,
  ]);
  return choose(build, strictest, 'Main', []);
}

function named(entries: Entry[], { name }: Wanted): Entry[] {
  const spellings = Object.values(spellingsOf(name));
  // Kotlin adds the module's name to that of an `internal` function.
  return entries.filter(({ method }) => spellings.includes(method.name.replace(/\$main$/, '')));
}

function closestTo(wanted: Wanted): Preference[] {
  return [isPublic, ({ method }) => method.name === wanted.name, ({ method }) => takesPlainTypes(method, wanted)];
}

/** An inner class's constructor takes the outer instance first, which the driver adds. */
function asWritten({ owner, method, file }: Entry): Entry {
  const outer = `(L${owner.name.replace(/\$[^$]*$/, '').replaceAll('.', '/')};`;
  const isInner = owner.name.includes('$') && method.generic.startsWith(outer);
  return { owner, file, method: isInner ? { ...method, generic: `(${method.generic.slice(outer.length)}` } : method };
}

/** An entry for each of `methodsOf(signature)`, all of one class. */
export function findCalled(build: Build, classes: ClassFile[], signature: Signature, starter: string): Entry[] {
  const refusal = (fault: string): CompileError => new CompileError(`${fault}. Expected:\n${starter}`);
  const fits = (entries: Entry[], wanted: Wanted): Entry[] =>
    entries.filter(({ method }) => argumentShapes(method, wanted, classes));
  const candidates = (entries: Entry[], wanted: Wanted, noun: string): Entry[] => {
    const found = named(entries, wanted);
    if (found.length === 0) throw refusal(`There is no ${noun} called ${wanted.name}`);
    const fitting = fits(found, wanted);
    if (fitting.length === 0) throw refusal(`${wanted.name} has the wrong parameters or return type`);
    return fitting;
  };
  const { name, methods } = signature;
  if (!methods)
    return [
      choose(build, candidates(callable(build, classes), signature, 'function'), 'Solution', closestTo(signature)),
    ];

  const entries = callable(build, classes, true);
  const membersOf = ({ owner }: Entry): Entry[] => entries.filter((entry) => entry.owner === owner);
  const hasName: Preference = (entry) => Object.values(spellingsOf(name)).some((word) => isInClass(word, entry));
  const hasMethods: Preference = (entry) => methods.every((wanted) => named(membersOf(entry), wanted).length > 0);
  const all = entries.filter(({ method }) => method.name === CONSTRUCTOR).map(asWritten);
  const likely = all.filter(
    (entry) => !entry.owner.name.endsWith('$Companion') && (hasName(entry) || hasMethods(entry)),
  );
  if (likely.length === 0) throw refusal(`There is no class called ${name}`);
  const constructors = fits(narrow(likely, [hasName, hasMethods]), signature);
  if (constructors.length === 0) throw refusal(`The constructor of ${name} has the wrong parameters`);
  const made = choose(build, constructors, name, closestTo(signature));
  const find = (wanted: Wanted): Entry =>
    choose(build, candidates(membersOf(made), wanted, 'method'), name, closestTo(wanted));
  return [made, ...methods.map(find)];
}
