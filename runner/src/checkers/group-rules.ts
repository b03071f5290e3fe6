import type { PreparedRules, PreparedTool } from '../model/prepared.ts';
import type { GroupChecking } from '../model/problem.ts';

/** The problem's rules as they hold in one group. */
export function rulesInGroup(rules: PreparedRules, { checker, ...call }: GroupChecking = {}): PreparedRules {
  const called = (tool: PreparedTool): PreparedTool =>
    tool.protocol === 'module'
      ? tool
      : { ...tool, arguments: call.arguments ?? tool.arguments, fullScore: call.fullScore };
  if (rules.interactor) return { ...rules, interactor: called(rules.interactor) };
  return { ...rules, checker: checker ?? ('type' in rules.checker ? rules.checker : called(rules.checker)) };
}
