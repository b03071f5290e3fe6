/** The problem's own solutions, each in the folder of the verdict that the format gives it. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { execa } from 'execa';
import { esbuildBinary } from '../../../languages/javascript/esbuild.ts';
import type { JurySolution } from '../../../model/jury.ts';
import type { Result } from '../../../model/report.ts';
import { groupVerdict, verdictOf } from '../../../model/scoring.ts';
import type { Sources, Submission } from '../../../model/submission.ts';
import type { Verdict } from '../../../model/verdict.ts';
import { yamlOf } from '../handout.ts';
import { numbered } from './data.ts';
import { type PackageDraft, safeName } from './draft.ts';
import { type Files, filesOfProgram } from './programs.ts';
import { neededBy, type Tree } from './tree.ts';

export interface JudgedSolution extends JurySolution {
  submission: Submission;
  result: Result;
}

const FOLDERS: Partial<Record<Verdict, string>> = {
  AC: 'accepted',
  WA: 'wrong_answer',
  TLE: 'time_limit_exceeded',
  RE: 'run_time_error',
  MLE: 'run_time_error',
};
const DEMANDED: Partial<Record<Verdict, string>> = { RE: 'RTE', MLE: 'RTE', OLE: 'WA' };
const ON_NODE = ['javascript', 'typescript'];

/** problemtools limits a solution's address space, of which Node reserves this much at its start. */
const NODE_MEMORY_KB = 1024 * 1024;

/** In a scoring problem the samples do not count, and a solution is accepted if any part of it is. */
function folderOf({ prepared }: PackageDraft, { isScoring, scored }: Tree, result: Result): string | undefined {
  if (!isScoring || result.verdict === 'CE') return FOLDERS[result.verdict];
  if (result.score === result.maxScore) return result.verdict === 'AC' ? FOLDERS.AC : undefined;
  const casesOf = (name: string): Result['cases'] => result.cases.filter(({ group }) => group === name);
  const passes = ({ verdict, score }: Result['cases'][number]): boolean => verdict === 'AC' || Boolean(score);
  if (scored.some(({ name, scoring }) => casesOf(name)[scoring === 'all' ? 'every' : 'some'](passes)))
    return 'partially_accepted';
  const needed = neededBy(scored[0], prepared.groups).flatMap(({ name }) => casesOf(name));
  return FOLDERS[verdictOf([...needed, ...casesOf(scored[0].name).filter((item) => !passes(item))])];
}

/** What is expected of it by group and by score, as submissions.yaml says that. */
function demandsOf({ isScoring, givesScores, scored }: Tree, { groups = {}, score, result }: JudgedSolution): object {
  if (!isScoring) return {};
  const byGroup = scored.flatMap(({ name }, at) => {
    const verdicts = Object.hasOwn(groups, name) ? groups[name] : [];
    // There a group is never skipped, and a partial score is no wrong answer.
    if (verdicts.length === 0 || givesScores || groupVerdict(result, name) === 'SKIP') return [];
    const names = [...new Set(verdicts.map((verdict) => DEMANDED[verdict] ?? verdict))];
    const demand = verdicts.includes('AC') ? names.length === 1 && { permitted: names } : { required: names };
    return demand ? [[`secret/${numbered(name, at, scored.length)}`, demand]] : [];
  });
  return { ...(score && { score: score[0] === score[1] ? score[0] : score }), ...Object.fromEntries(byGroup) };
}

/** The format has no TypeScript, and starts JavaScript as one script. */
async function asScript({ services }: PackageDraft, { files, main }: Sources): Promise<Files | string> {
  const work = services.cache.scratchFolder();
  try {
    for (const { name, text } of files) {
      mkdirSync(dirname(join(work, name)), { recursive: true });
      writeFileSync(join(work, name), text);
    }
    const options = ['--bundle', '--platform=node', '--packages=external', '--format=cjs', '--tsconfig-raw={}'];
    const { failed, stdout } = await execa(esbuildBinary(), [`./${main}`, ...options], { cwd: work, reject: false });
    if (failed) return 'it cannot be made one CommonJS script';
    return new Map([[`${safeName(parse(main).name)}.js`, Buffer.from(`${stdout}\n`)]]);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

export async function addSubmissions(draft: PackageDraft, tree: Tree, all: JudgedSolution[]): Promise<void> {
  const { files, notes, refusals, prepared } = draft;
  const isOnNode = ({ submission }: JudgedSolution): boolean => ON_NODE.includes(submission.language);
  const isCramped = prepared.groups[0].limits.memoryKb < NODE_MEMORY_KB;
  const hasOther = all.some((one) => !isOnNode(one) && folderOf(draft, tree, one.result) === FOLDERS.AC);
  const cramped = isCramped ? all.filter(isOnNode) : [];
  const why = 'verifyproblem cannot start Node with less than 1 GB of memory';
  if (cramped.length > 0)
    notes.push(
      hasOther
        ? `${why}, so these are left out: ${cramped.map(({ path }) => path).join(', ')}`
        : `${why}, and will reject the package: add a right solution in another language, or raise limits.memory`,
    );
  const taken = new Set<string>();
  const demands: Record<string, object> = {};
  for (const one of all.filter((other) => !hasOther || !cramped.includes(other))) {
    const { path, submission, result } = one;
    const folder = folderOf(draft, tree, result);
    const made = !folder
      ? `the format has no folder for ${result.verdict} with a score of ${result.score}`
      : isOnNode(one)
        ? await asScript(draft, submission.read())
        : filesOfProgram(submission.read());
    if (typeof made === 'string') {
      notes.push(`${path} is left out: ${made}`);
      continue;
    }
    const stem = safeName(parse(path).name);
    const [first] = made.keys();
    // A folder keeps the solution's name where its file must have another.
    const isLoose = made.size === 1 && first === stem + parse(first).ext && !taken.has(`${folder}/${first}`);
    let place = `${folder}/${isLoose ? first : stem}`;
    while (taken.has(place)) place += '_';
    taken.add(place);
    const own = demandsOf(tree, one);
    if (Object.keys(own).length > 0) demands[place] = own;
    for (const [name, bytes] of made) files.set(`submissions/${place}${isLoose ? '' : `/${name}`}`, bytes);
  }
  if (Object.keys(demands).length > 0) files.set('submissions/submissions.yaml', yamlOf(demands));
  if (![...taken].some((place) => place.startsWith(`${FOLDERS.AC}/`)))
    refusals.push('a problem with no solution that gets full marks in one of the format’s languages');
}
