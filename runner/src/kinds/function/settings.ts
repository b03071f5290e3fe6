/** Reads `function` or `class` in problem.yaml. */
import { baseType, isNode, type Method, type Signature, type ValueType } from '../../model/signature.ts';
import { didYouMean } from '../../model/suggest.ts';
import type { Path, YamlReader } from '../kind.ts';

interface MethodSetting {
  parameters?: Record<string, ValueType>;
  returns?: ValueType;
  result?: string;
}

interface ClassSetting {
  name: string;
  constructor?: MethodSetting['parameters'];
  methods: Record<string, MethodSetting | '' | null>;
}

function readMethod(settings: YamlReader, path: Path, name: string, given: MethodSetting): Method {
  const { returns = baseType('void'), result } = given;
  const parameters = Object.entries(given.parameters ?? {}).map(([key, type]) => ({ name: key, type }));
  if (result === undefined) return { name, parameters, returns };
  const complain = (cause: string): undefined => settings.complain([...path, 'result'], cause);
  const changed = parameters.find((parameter) => parameter.name === result)?.type;
  if (!changed) complain(`there is no parameter "${result}"${didYouMean(result, Object.keys(given.parameters ?? {}))}`);
  else if (changed.kind !== 'array' && !isNode(changed))
    complain('only an array, a list or a tree can be changed in place');
  else if (returns.kind !== 'void') complain('this goes with "returns: void", because only one value is judged');
  return { name, parameters, returns, result };
}

function readClass(settings: YamlReader, given: ClassSetting): Signature {
  const methods = Object.entries(given.methods).map(([name, method]) =>
    readMethod(settings, ['class', 'methods', name], name, method || {}),
  );
  if (methods.length === 0) settings.complain(['class', 'methods'], 'expected one or more methods');
  if (Object.hasOwn(given.methods, given.name))
    settings.complain(['class', 'methods', given.name], 'a method cannot have its class’s name; use "constructor"');
  const parameters = Object.hasOwn(given, 'constructor') ? given.constructor : undefined;
  return { ...readMethod(settings, ['class'], given.name, { parameters }), methods };
}

export function readSignature(settings: YamlReader): Signature {
  const ofClass = settings.value(['class']) as ClassSetting | undefined;
  const ofFunction = settings.value(['function']) as (MethodSetting & { name: string }) | undefined;
  if (ofClass && ofFunction) settings.complain(['class'], 'a problem has a function or a class, and not both');
  if (!ofFunction) return readClass(settings, ofClass as ClassSetting);
  const signature = readMethod(settings, ['function'], ofFunction.name, ofFunction);
  if (signature.returns.kind === 'void' && !signature.result)
    settings.complain(['function'], 'give the type that it "returns", or as "result" the parameter that it changes');
  return signature;
}
