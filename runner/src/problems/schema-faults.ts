/** A schema's complaints about a value, in the form in which a YAML file reports them. */
import type * as z from 'zod';

type Issue = z.core.$ZodIssue;

export interface UnknownKey {
  /** Of the mapping that has the key. */
  path: PropertyKey[];
  key: string;
  knownKeys: string[];
}

export type SchemaFault = UnknownKey | { path: PropertyKey[]; cause: string };

/** Whether the value is of the form that a union's member has, and is wrong only inside. */
function fitsOutline(issues: Issue[]): boolean {
  return issues.every(({ path, code }) => path.length > 0 || code === 'unrecognized_keys');
}

export function faultsOf(issues: Issue[], base: PropertyKey[] = []): SchemaFault[] {
  return issues.flatMap((issue): SchemaFault[] => {
    const path = [...base, ...issue.path];
    if (issue.code === 'unrecognized_keys') {
      // `mapping` adds them to its issues.
      const { knownKeys = [] } = issue as { knownKeys?: string[] };
      return issue.keys.map((key) => ({ path, key, knownKeys }));
    }
    const fitting = issue.code === 'invalid_union' ? issue.errors.find(fitsOutline) : undefined;
    if (fitting) return faultsOf(fitting, path);
    return [{ path, cause: issue.code === 'invalid_key' ? issue.issues[0].message : issue.message }];
  });
}
