/** A problem's own grader: a program that reads a verdict and a score on each line, and prints one of each. */
import { JudgeError } from '../model/errors.ts';
import type { PreparedRules } from '../model/prepared.ts';
import type { Grade, Grader } from '../model/steps.ts';
import type { Verdict } from '../model/verdict.ts';
import { failureOf } from '../programs/failure.ts';
import { planProblemProgram, toolError } from '../programs/problem-programs.ts';
import type { Services } from '../programs/services.ts';
import { LOG } from '../sandbox/launch.ts';
import { readAll } from '../storage/data.ts';
import { memo } from '../storage/memo.ts';

/** Graders are written for a judge that knows no other verdicts. */
const CODES: Partial<Record<Verdict, string>> = { AC: 'AC', TLE: 'TLE', RE: 'RTE', MLE: 'RTE', OLE: 'OLE' };
const REPLY = /^(AC|WA|TLE|RTE|MLE|OLE)\s+(\S+)$/;

function lineOf({ verdict, score }: Grade): string {
  // A grader may round down, so it must not see that 0.1 + 0.7 is a hair under 0.8.
  return `${CODES[verdict] ?? 'WA'} ${Number(score.toPrecision(14))}\n`;
}

export async function openGrader(services: Services, { grader, toolLimits: limits }: PreparedRules): Promise<Grader> {
  if (!grader) return () => Promise.reject(new JudgeError('the problem has no grader'));
  const { shown, sources } = grader;
  const program = await (await planProblemProgram(services, shown, sources)).build();
  return async (words, parts) => {
    const data = Buffer.from(parts.map(lineOf).join(''));
    const launch = program.asTool(limits, [{ kind: 'input', data }, LOG, LOG], words);
    const facts = await services.slots.use((runner) => program.run(runner, launch));
    if (failureOf(facts, limits, program.language)) throw toolError(shown, program, facts, limits);
    const reply = readAll(facts.streams[1]).toString().trim();
    const [, code, score] = REPLY.exec(reply) ?? [];
    if (Number.isFinite(Number(score)))
      return { verdict: code === 'RTE' ? 'RE' : (code as Verdict), score: Number(score) };
    const printed = reply ? JSON.stringify(reply.slice(0, 80)) : 'nothing';
    throw new JudgeError(`${shown} must print a verdict and a score, such as "AC 40", but printed ${printed}`);
  };
}

/** A step may be in a group's scoring and in the problem's verdict, and is asked about once. */
export function askedOnce(grader: Grader): Grader {
  const replies = new Map<string, Promise<Grade>>();
  return (words, parts) => memo(replies, JSON.stringify([words, parts]), () => grader(words, parts));
}
