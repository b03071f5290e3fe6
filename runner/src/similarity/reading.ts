/** Reads sources into all that the later steps need of them. */
import { dialectOf } from '../syntax/dialects/registry.ts';
import { type Grammar, MAX_SOURCE_LENGTH, walkerFor } from '../syntax/parser.ts';
import { TooComplex } from '../syntax/tree.ts';
import { lex } from './lexemes.ts';
import { type Words, wordsOf } from './oddities.ts';
import { ownNames, type Tokens, tokensOf } from './tokens.ts';
import { type Units, unitsOf } from './unused.ts';

export interface Reading {
  /** Only solutions of one family are compared. */
  family: Grammar;
  paths: string[];
  tokens: Tokens;
  units: Units;
  words: Words;
}

/** A source in the one language is all but a source in the other. */
const FAMILIES: Partial<Record<Grammar, Grammar>> = { c: 'cpp', javascript: 'typescript' };

/** It throws if the sources cannot be compared, and the message says why. */
export async function readingOf(
  language: string,
  sources: { path: string; text: string }[],
  isGiven = false,
): Promise<Reading> {
  const grammar = dialectOf({ id: language })?.grammar;
  if (!grammar) throw new Error(`there is no grammar for ${language}`);
  if (sources.reduce((sum, { text }) => sum + text.length, 0) > MAX_SOURCE_LENGTH)
    throw new TooComplex('it is larger than 1 MB');
  const walk = await walkerFor(grammar);
  const sorted = sources.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const files = sorted.map(({ text }) => lex(text, walk));
  const paths = sorted.map(({ path }) => path);
  const family = FAMILIES[grammar] ?? grammar;
  const own = ownNames(files);
  // Given code that only declares or calls a function has still told everyone its name.
  const words = wordsOf(files, paths, isGiven ? undefined : own);
  return { family, paths, tokens: tokensOf(files, own), units: unitsOf(files), words };
}
