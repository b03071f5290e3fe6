import { type Signature, typeName } from '../../model/signature.ts';

const ZEROS = { int: '0', long: '0', double: '0.0', bool: 'false', string: '""' };

export function starter({ name, parameters, returns }: Signature): string {
  const declared = parameters.map((parameter) => `${typeName(parameter.type)} ${parameter.name}`).join(', ');
  const zero = returns.depth > 0 ? `new ${typeName(returns).replace('[]', '[0]')}` : ZEROS[returns.scalar];
  return `using System;

public class Solution {
    public ${typeName(returns)} ${name}(${declared}) {
        return ${zero};
    }
}
`;
}
