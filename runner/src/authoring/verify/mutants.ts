/** What `verify --mutants` says of the mistakes that the cases would let through. */
import { openProblem } from '../../judge/open-problem.ts';
import { InputError } from '../../model/errors.ts';
import type { CaseSupply } from '../../model/prepared.ts';
import type { Problem } from '../../model/problem.ts';
import type { RedactableFinding } from '../../model/redact.ts';
import type { Finding, Result } from '../../model/report.ts';
import type { Submission } from '../../model/submission.ts';
import { counted } from '../../model/units.ts';
import type { Services } from '../../programs/services.ts';
import { dialectOf } from '../../syntax/dialects/registry.ts';
import { TooComplex } from '../../syntax/tree.ts';
import { saveCases } from '../stress/save.ts';
import { scheduleOf } from '../weak/fresh-cases.ts';
import { tryMutants, unfitKind } from '../weak/mutants.ts';
import type { MissedMutant, MutantCounts, Verification } from './findings.ts';

type Checked = Pick<Verification, 'mutants'> & { findings: RedactableFinding[] };

function finding(level: Finding['level'], message: string, publicMessage?: string): RedactableFinding {
  return { level, check: 'mutants', message, publicMessage };
}

function tally({ possible, tried, caught, slow, uncompiled, undecided, missed, inputs }: MutantCounts): string {
  const parts = [
    `${caught} caught by the cases`,
    slow > 0 && `${slow} stopped as far too slow`,
    uncompiled > 0 && `${uncompiled} did not compile`,
    `${missed} missed`,
    `${undecided} undecided${undecided > 0 ? ` after ${counted(inputs, 'generated input')}` : ''}`,
  ];
  return `${tried}${tried < possible ? ` of ${possible}` : ''} tried: ${parts.filter(Boolean).join(', ')}`;
}

function missedFinding({
  source,
  line,
  change,
  verdict,
  input,
  command,
  files = {},
  savedAs,
}: MissedMutant): RedactableFinding {
  const given = [command && `$ ${command}`, ...Object.entries(files).map(([name, text]) => `${name}:\n${text}`), input];
  const shown = given.flatMap((text) => (text ? [text.replace(/\n$/, '')] : [])).join('\n');
  const saved = savedAs ? `, now saved as ${savedAs}` : '';
  return finding(
    'warning',
    `${source}:${line}: no case fails when ${change}, yet it gets ${verdict} on ${shown ? `this input${saved}:\n${shown}` : `an empty input${saved}`}`,
    'no case fails on a break of the reference that a generated input shows',
  );
}

export async function checkMutants(
  services: Services,
  problem: Problem,
  supply: CaseSupply,
  reference: [Submission, Result] | undefined,
  { fresh, save }: { fresh?: boolean; save?: boolean },
): Promise<Checked> {
  // Only what the problem's author can mend is a warning.
  const untried = (level: Finding['level'], why: string): Checked => ({
    findings: [finding(level, `none tried: ${why}`)],
  });
  const [kind, schedule] = [unfitKind(problem), scheduleOf(problem)];
  if (kind) return untried('ok', `they are for programs and functions, not for ${kind}`);
  if (typeof schedule === 'string') return untried('warning', schedule);
  if (reference?.[1].verdict !== 'AC') return untried('warning', 'the reference must pass every case first');
  const language = services.languages.get(reference[0].language);
  const grammar = dialectOf({ id: language.base ?? language.id })?.grammar;
  if (!grammar) return untried('ok', `the reference is in ${language.name}, for which Umpire has no grammar`);

  const tried = await services.cache
    .retryOnLoss(async () => {
      const open = await openProblem(services, await supply());
      return tryMutants(services, { problem, open, schedule, reference, grammar, fresh });
    })
    .catch((error: unknown) => (error instanceof TooComplex ? error : Promise.reject(error)));
  if (tried instanceof TooComplex) return untried('warning', `the reference cannot be read, as ${tried.message}`);
  const { counts, missed, faults } = tried;
  const findings = [finding('ok', tally(counts))];
  if (faults.length > 0) {
    const lead = `${counted(faults.length, 'generated input')} could not be used`;
    findings.push(finding('warning', `${lead}, such as ${faults[0]}`, lead));
  }
  let ids: string[] = [];
  try {
    if (save)
      ids = saveCases(
        problem,
        missed.map(([, failure]) => failure),
      );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    findings.push(finding('error', error.message));
  }
  const breaks = missed.map(([mutant], at) => ({ ...mutant, savedAs: ids[at] }));
  return { findings: [...findings, ...breaks.map(missedFinding)], mutants: { ...counts, breaks } };
}
