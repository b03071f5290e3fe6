/** One build serves all of a problem's code cases. It leaves out those that do not compile with the solution. */
import { type CodeCase, inLanguage, refusalsIn } from '../../languages/code.ts';
import type { Language } from '../../languages/language.ts';
import type { Given } from '../../model/case.ts';
import { JudgeError } from '../../model/errors.ts';
import { CaseCompileError } from '../../model/submission.ts';
import type { Program } from '../../programs/program.ts';
import { hashOf } from '../../storage/hash.ts';
import type { BuildCase, Builds, PlanRequest } from '../kind.ts';

function findCode({ given }: BuildCase, language: Language): CodeCase | undefined {
  const code = inLanguage((given as Given<unknown>).code, language);
  return code === undefined ? undefined : { id: hashOf(code).slice(0, 12), code };
}

export function codeCaseOf(item: BuildCase, language: Language): CodeCase {
  const found = findCode(item, language);
  if (found) return found;
  const ids = Object.keys((item.given as Given<unknown>).code ?? {});
  throw new JudgeError(
    `a case has code in ${ids.join(' and ')} but none in ${language.name}; add it, or refuse such solutions with languages in problem.yaml`,
  );
}

/** A compiler's message can quote the code. This gives away only the names that both have, and that the code uses. */
function namesOnly(message: string, code: string): string {
  const used = new Set(
    Array.from(code.matchAll(/\b([A-Za-z_]\w*)\s*\(|\b([A-Z]\w*)\s+\w+\s*[;=]/g), ([, a, b]) => a ?? b),
  );
  const names = [...new Set(message.match(/\w+/g))].filter((word) => used.has(word));
  const advice = names.length > 0 ? ` Check that it defines ${names.join(' and ')} as the problem asks.` : '';
  return `The cases’ code does not compile with this solution.${advice}`;
}

export async function plan({ services, rules, language, sources, additions, cases }: PlanRequest): Promise<Builds> {
  const compiled = language.code?.isCompiled ? cases.flatMap((item) => findCode(item, language) ?? []) : [];
  const codeCases = [...new Map(compiled.map((item) => [item.id, item])).values()];
  const defined = rules.ownFunctions?.language === language.id ? rules.ownFunctions.names : undefined;
  const whole = await services.programs.plan(sources, {
    ...additions,
    harness: { ...additions.harness, codeCases, module: rules.module, defined },
  });
  let built: Promise<Program> | undefined;
  return {
    key: whole.key,
    codeOf: (item) => findCode(item, language)?.code ?? '',
    async build(item) {
      const wanted = item && codeCaseOf(item, language);
      built ??= services.programs.build(whole);
      const program = await built;
      const refusal = wanted && refusalsIn(program.artifact).get(wanted.id);
      if (!refusal) return program;
      const message = `the case’s code does not compile with this solution: ${refusal}`;
      throw new CaseCompileError(message, namesOnly(refusal, wanted.code));
    },
  };
}
