/** A solution is a function. A driver calls it with a case's arguments, and its return value is compared by type. */
import type { Given } from '../../model/case.ts';
import { type KindRules, looseNameOf } from '../../model/problem.ts';
import { type Signature, typeName, type ValueType } from '../../model/signature.ts';
import {
  argumentsToJson,
  checkArguments,
  checkValue,
  parseExactJson,
  ValueError,
  valueToJson,
} from '../../model/values.ts';
import type { Kind } from '../kind.ts';
import { readInputAndOutput } from '../text.ts';
import { readValue } from './typed-values.ts';
import { encodeArguments } from './wire.ts';

/** `input` has the arguments as JSON, and `wire` as a driver reads them. */
export interface Call<T> extends Given<T> {
  wire: T;
}

export function signatureOf({ signature }: KindRules): Signature {
  return signature as Signature;
}

function callOf(value: unknown, rules: KindRules): Call<Buffer> {
  const signature = signatureOf(rules);
  const values = checkArguments(value, signature);
  return { input: Buffer.from(`${argumentsToJson(values, signature)}\n`), wire: encodeArguments(values, signature) };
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
  setting: 'function',
  caseKeys: ['input', 'generate', 'command', 'output', 'checker'],
  hasAnswers: true,
  isJson: true,
  readRules(settings) {
    type Setting = Omit<Signature, 'parameters'> & { parameters: Record<string, ValueType> };
    const { name, parameters, returns } = settings.value(['function']) as Setting;
    return {
      signature: { name, parameters: Object.entries(parameters).map(([key, type]) => ({ name: key, type })), returns },
    };
  },
  faultOfComparison(comparison, rules) {
    const [name, { returns }] = [looseNameOf(comparison), signatureOf(rules)];
    if (name !== 'anyOrder')
      return name && `"${name}" looks in printed text, but a function’s return value is compared by its type`;
    return returns.depth > 0 ? undefined : `anyOrder is for a list, but this function returns ${typeName(returns)}`;
  },
  prepareRules: async ({ signature }) => ({ signature }),
  readCase: (entry, rules) => readInputAndOutput(entry, (path) => readValue(entry, path, signatureOf(rules))),
  parseInput: (bytes, rules) => callOf(parseJson(bytes), rules),
  parseAnswer(bytes, rules) {
    const { returns } = signatureOf(rules);
    return Buffer.from(valueToJson(checkValue(parseJson(bytes), returns), returns));
  },
  parseGenerated(value, rules) {
    try {
      return callOf(value, rules);
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      throw new ValueError(`returned arguments that do not fit the function: ${error.describe()}`);
    }
  },
  wanted: (rules) => ({ defines: signatureOf(rules).name }),
  harness: ({ signature }, language) => language.starter && { signature },
  starter: (rules, language) => language.starter?.(signatureOf(rules)),
  open: async (services, rules) => (await import('./run.ts')).open(services, rules),
};
