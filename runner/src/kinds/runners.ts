import type { PreparedRules } from '../model/prepared.ts';
import type { Services } from '../programs/services.ts';
import { memo } from '../storage/memo.ts';
import type { CaseRunner } from './kind.ts';
import { kindOf } from './kinds.ts';

export type CaseRunners = (item: { kind?: string }) => Promise<CaseRunner>;

/** Opens each kind for a problem when a case first needs it. */
export function caseRunners(services: Services, rules: PreparedRules): CaseRunners {
  const opened = new Map<string, Promise<CaseRunner>>();
  return (item) => {
    const kind = kindOf(rules, item);
    return memo(opened, kind.id, () => kind.open(services, rules));
  };
}
