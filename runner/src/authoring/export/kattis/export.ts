/** Writes a problem as a Kattis package in the legacy dialect: the one that Kattis installs and problemtools scores. */
import { basename, resolve } from 'node:path';
import { prepareProblem } from '../../../cases/prepare.ts';
import { ProblemTools } from '../../../cases/problem-tools.ts';
import { judgeBatch } from '../../../judge/batch.ts';
import { faultOfReference } from '../../../judge/judge.ts';
import { withLimitInForce } from '../../../judge/time/prepare.ts';
import { InputError, JudgeError } from '../../../model/errors.ts';
import type { Exported } from '../../../model/exported.ts';
import { countCases, type Problem } from '../../../model/problem.ts';
import type { Result } from '../../../model/report.ts';
import { loadProblem } from '../../../problems/load.ts';
import type { Services } from '../../../programs/services.ts';
import { dataOf } from '../../../storage/content.ts';
import { problemSolution } from '../../../submissions/single-solution.ts';
import { intoFolder, writeTried } from '../folder.ts';
import { addData } from './data.ts';
import { isModern, type PackageDraft } from './draft.ts';
import { addIncluded } from './include.ts';
import { addInputValidators, type InputFlags } from './input-validators.ts';
import { addLegacyMetadata, addModernMetadata } from './metadata.ts';
import { outputValidatorOf } from './output-validator.ts';
import { KINDS, kindsOf, refusalsOfCases, refusalsOfProblem } from './refusals.ts';
import { addStatements } from './statement.ts';
import { addSubmissions, type JudgedSolution } from './submissions.ts';
import { isNear, neededBy, type ReadyGroup, treeOf, type Validators } from './tree.ts';

function refuseAny({ id }: Problem, refusals: string[]): void {
  if (refusals.length > 0)
    throw new InputError([...new Set(refusals)].map((feature) => `${id}: a Kattis package cannot have ${feature}`));
}

/** Finds the needed groups whose cases break the bounds of a group that needs them. */
async function findFits(
  { services, problem, prepared }: PackageDraft,
  flagsOf: InputFlags,
): Promise<Validators['fitsIn']> {
  const tools = new ProblemTools(services, problem);
  const misfits = new Set<string>();
  const pair = (needed: ReadyGroup, group: ReadyGroup): string => JSON.stringify([needed.name, group.name]);
  for (const [at, group] of prepared.groups.entries())
    for (const needed of neededBy(group, prepared.groups))
      for (const { given } of flagsOf(needed).join(' ') === flagsOf(group).join(' ') ? [] : needed.cases) {
        const { invalid } = await tools.validate({ input: dataOf(services.cache, given.input) }, problem.groups[at]);
        if (invalid) misfits.add(pair(needed, group));
      }
  return (needed, group) => !misfits.has(pair(needed, group));
}

async function judgeSolutions({ services, problem }: PackageDraft): Promise<JudgedSolution[]> {
  const submissions = problem.solutions.map(({ path }) => problemSolution(problem, path, services.languages));
  const results = await judgeBatch(services, [problem], submissions);
  const fault = results.flatMap((result) => (result.reference && faultOfReference(result)) || []);
  if (fault.length > 0) throw new JudgeError(`${problem.id}: ${fault[0]}`);
  return results.map((result, at) => ({ ...problem.solutions[at], submission: submissions[at], result }));
}

function isOverLimit({ cases }: Result): boolean {
  return cases.some(({ verdict }) => verdict === 'TLE' || verdict === 'MLE');
}

/** Reads the package as any other, and holds what each solution gets there against what it gets here. */
async function tryOut(
  { services, problem, notes }: PackageDraft,
  judged: JudgedSolution[],
  dir: string,
): Promise<void> {
  const copy = { ...loadProblem(dir, services.languages), id: problem.id, allowances: problem.allowances };
  const known = judged.filter(({ result }) => result.verdict !== 'JE');
  const submissions = known.map(({ submission }) => ({ ...submission, reference: false }));
  const results = await judgeBatch(services, [copy], submissions);
  const differences = known.flatMap(({ path, result: here }, at) => {
    const there = results[at];
    // The format accepts whatever earns a part of a case's score.
    const isPartial = here.cases.some(({ verdict, score }) => verdict === 'WA' && score);
    if (isNear(here.exactScore ?? -1, there.exactScore ?? -1) && (here.verdict === there.verdict || isPartial))
      return [];
    const difference = `${path} gets ${here.verdict} and ${here.score} here, but ${there.verdict} and ${there.score} from the package`;
    if (!isOverLimit(here) && !isOverLimit(there))
      return `${difference}${there.message && `: ${there.message.split('\n')[0]}`}`;
    notes.push(`${difference}, as it may when it is near a limit`);
    return [];
  });
  if (differences.length > 0) throw new InputError(differences);
}

async function write(services: Services, given: Problem, out: string): Promise<Exported> {
  if (kindsOf(given).some((id) => !KINDS.includes(id)))
    refuseAny(given, [...refusalsOfProblem(given), ...refusalsOfCases(given.groups)]);
  const problem = await withLimitInForce(services, given);
  const prepared = await prepareProblem(services, problem);
  const refusals = [...refusalsOfProblem(problem), ...refusalsOfCases(prepared.groups)];
  const draft: PackageDraft = { services, problem, prepared, refusals, files: new Map(), links: new Map(), notes: [] };

  const output = outputValidatorOf(draft);
  const place = isModern(draft)
    ? `output_validator${output.files?.size === 1 ? '' : '/check'}`
    : 'output_validators/check';
  for (const [name, bytes] of output.files ?? []) draft.files.set(`${place}/${name}`, bytes);
  const inputFlagsOf = await addInputValidators(draft);
  const tree = treeOf(draft, { output, inputFlagsOf, fitsIn: await findFits(draft, inputFlagsOf) });
  addIncluded(draft);
  addData(draft, tree);
  // problemtools and that dialect’s own text disagree on every setting of a folder.
  if (isModern(draft) && [...draft.files.keys()].some((path) => path.endsWith('/testdata.yaml')))
    refusals.push('several passes together with points by group, or with a validator’s arguments (passes)');
  refuseAny(problem, refusals);

  const judged = await judgeSolutions(draft);
  await addSubmissions(draft, tree, judged);
  refuseAny(problem, refusals);
  const languages = addStatements(draft);
  if (isModern(draft)) addModernMetadata(draft, languages);
  else addLegacyMetadata(draft, output, tree.isScoring, given.limits.auto && given.timeRule);
  if (!/^[a-z0-9]+$/.test(basename(out)))
    draft.notes.push(
      `verifyproblem wants only a-z and 0-9 in the folder’s name: rename it to ${problem.id.toLowerCase().replace(/[^a-z0-9]/g, '') || 'problem'}`,
    );

  const { files, links, notes } = draft;
  await writeTried(out, { files, links }, (staging) =>
    tryOut(draft, judged, staging).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      const heading = `${problem.id}: nothing was written, because the package does not judge as the problem does`;
      throw new InputError([heading, ...error.mistakes]);
    }),
  );
  return { cases: countCases(prepared.groups), files: [...files.keys(), ...links.keys()].sort(), notes };
}

export function exportForKattis(services: Services, problem: Problem, target: string): Promise<Exported> {
  const out = resolve(target);
  return intoFolder(services, problem, out, () => write(services, problem, out));
}
