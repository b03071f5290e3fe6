/** A solution is a function or a class. A driver makes a case's calls, and their results are compared by type. */
import type { Given } from '../../model/case.ts';
import { type KindRules, looseNameOf } from '../../model/problem.ts';
import { methodsOf, resultTypeOf, type Signature, typeName } from '../../model/signature.ts';
import { parseExactJson, ValueError } from '../../model/values.ts';
import type { Kind } from '../kind.ts';
import { readInputAndOutput } from '../text.ts';
import { answerToJson, callsToJson, checkCalls } from './calls.ts';
import { readSignature } from './settings.ts';
import { valueReader } from './typed-values.ts';
import { encodeCalls } from './wire.ts';

/** `input` has the calls as JSON, and `wire` as a driver reads them. */
export interface GivenCalls<T> extends Given<T> {
  wire: T;
}

export function signatureOf({ signature }: KindRules): Signature {
  return signature as Signature;
}

function givenFor(value: unknown, rules: KindRules): GivenCalls<Buffer> {
  const signature = signatureOf(rules);
  const calls = checkCalls(value, signature);
  return { input: Buffer.from(`${callsToJson(calls, signature)}\n`), wire: encodeCalls(calls, signature) };
}

function parseJson(bytes: Buffer): unknown {
  try {
    return parseExactJson(bytes.toString());
  } catch (error) {
    throw error instanceof SyntaxError
      ? new ValueError(`a function problem’s data must be JSON: ${error.message}`)
      : error;
  }
}

export const functionKind: Kind = {
  id: 'function',
  name: 'a function problem',
  settings: ['function', 'class'],
  caseKeys: ['input', 'generate', 'command', 'output', 'checker'],
  hasAnswers: true,
  isJson: true,
  readRules: (settings) => ({ signature: readSignature(settings) }),
  faultOfComparison(comparison, rules) {
    const [name, signature] = [looseNameOf(comparison), signatureOf(rules)];
    if (name !== 'anyOrder')
      return name && `"${name}" looks in printed text, but a function’s return value is compared by its type`;
    if (methodsOf(signature).some((method) => resultTypeOf(method).kind === 'array')) return undefined;
    const gives = signature.methods
      ? 'no method returns one'
      : `this function returns ${typeName(resultTypeOf(signature))}`;
    return `anyOrder is for a list, but ${gives}`;
  },
  prepareRules: async ({ signature }) => ({ signature }),
  readCase: (entry, rules) => readInputAndOutput(entry, valueReader(entry, signatureOf(rules))),
  parseInput: (bytes, rules) => givenFor(parseJson(bytes), rules),
  parseAnswer(bytes, rules) {
    const [value, signature] = [parseJson(bytes), signatureOf(rules)];
    // The types of a class's results depend on the calls, so they are checked when they are compared.
    return signature.methods ? bytes : Buffer.from(answerToJson(value, signature, []));
  },
  parseGenerated(value, rules) {
    try {
      return givenFor(value, rules);
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      const misfit = signatureOf(rules).methods
        ? 'calls that do not fit the class'
        : 'arguments that do not fit the function';
      throw new ValueError(`returned ${misfit}: ${error.describe()}`);
    }
  },
  wanted: (rules) => ({ defines: signatureOf(rules).name }),
  harness: ({ signature }, language) => language.starter && { signature },
  starter: (rules, language) => language.starter?.(signatureOf(rules)),
  open: async (services, rules) => (await import('./run.ts')).open(services, rules),
};
