import type { ImplicitImports } from '../jvm/imports.ts';

const USUAL = ['java.math.*', 'java.util.*', 'kotlin.math.*', 'umpire.nodes.*'];
const ONLY_IN_JAVAS_DEQUE = /unresolved reference\W+(poll|offer|peek|push|pop|element|descendingIterator)/i;

function bringsItsOwn(text: string, name: string): boolean {
  return new RegExp(
    String.raw`\b(import\s+[\w.]+\.(${name}\b|\*)|(class|interface|object|typealias|as)\s+${name}\b)`,
  ).test(text.replace(/\bimport\s+(kotlin\.math|java\.(io|lang|math))\.\*/g, ''));
}

/** Kotlin and Java each have an `ArrayDeque` and a `Random`. Kotlin's is meant, unless it is used as only Java's can be. */
export const implicitImports: ImplicitImports = (text, failure = '') => {
  const usesKotlins = {
    'kotlin.collections.ArrayDeque': /\bArrayDeque\b/.test(text) && !ONLY_IN_JAVAS_DEQUE.test(failure),
    'kotlin.random.Random': /\bRandom\.(next|Default)/.test(text),
  };
  const named = Object.entries(usesKotlins).filter(
    ([path, isUsed]) => isUsed && !bringsItsOwn(text, path.slice(path.lastIndexOf('.') + 1)),
  );
  return [...USUAL, ...named.map(([path]) => path)];
};
