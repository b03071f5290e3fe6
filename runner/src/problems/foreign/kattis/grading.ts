/** A scoring package's groups, its grader, and the rule for its verdict. */
import type { Languages } from '../../../languages/languages.ts';
import { withoutUndefined } from '../../../model/lists.ts';
import { isStrict, type Step } from '../../../model/steps.ts';
import { type DataFolder, SAMPLE, SECRET } from './data.ts';
import { METADATA } from './metadata.ts';
import type { Package } from './package.ts';
import { languageOf } from './programs.ts';
import { type GroupFile, groupSchema, isLegacyDialect, type Metadata } from './schemas.ts';
import { type FlatGroup, Flattener, needsEveryCase, passFailGroups } from './scoring.ts';
import { aggregatedTree, isTree, legacyTree, type Tree, treesIn } from './tree.ts';

export interface Grading {
  groups: FlatGroup[];
  grader?: string;
  verdict?: Step;
}

function foldersIn(folder: DataFolder): DataFolder[] {
  return [folder, ...folder.folders.flatMap(foldersIn)];
}

function hasGraderSettings({ own }: DataFolder): boolean {
  return (own.grader_flags ?? own.accept_score ?? own.on_reject ?? own.reject_score ?? own.grading) !== undefined;
}

/** Samples that do not count, whose cases are all run. */
function idleSamples({ path, file, cases }: DataFolder, isRaw: boolean): Tree {
  return { path, file, rule: { score: 'sum', pass: 0, fail: 0 }, parts: [cases], isRaw, range: [0, 0], requires: [] };
}

/** Old packages have some settings of the folders in problem.yaml. */
function forcedSettings(pack: Package, { grading, scoring }: Metadata): GroupFile {
  const { accept_score, reject_score, range, on_reject }: Record<string, unknown> = grading ?? scoring ?? {};
  const given = {
    accept_score,
    reject_score,
    range,
    on_reject: { first_error: 'break', grade: 'continue' }[String(on_reject)],
  };
  const { data } = groupSchema.safeParse(withoutUndefined(given));
  return data ?? pack.complain(METADATA, 'accept_score and reject_score must be numbers') ?? {};
}

/** The mark is how far the score stays below the top of its range. A failure must never help. */
function withLowestBest(pack: Package, root: Tree): Tree {
  if (!root.range.every(Number.isFinite))
    pack.refuse(root.file, 'objective: min without a finite range, from which to take the mark');
  const lenient = treesIn(root).find(({ rule }) => !rule.grader && !isStrict(rule));
  if (lenient) pack.refuse(lenient.file, 'objective: min where a failure is accepted, since it could raise the mark');
  pack.notes.push(
    `lower scores are better, so a solution earns ${root.range[1]} less its score, and 0 unless accepted`,
  );
  return { ...root, rule: { ...root.rule, subtractFrom: root.range[1] } };
}

function findGrader(pack: Package, languages: Languages, user: Tree): string | undefined {
  const [program, ...others] = pack.list('graders').filter((path) => !/\.(h|hpp|md|txt)$/.test(path));
  if (!program) return pack.complain(user.file, 'this has "grading: custom", but there is no program in graders/');
  if (others.length > 0) return pack.complain('graders', 'there may be only one grader');
  if (languageOf(pack, program, languages)) return program;
  return pack.refuse(program, 'a grader with a build or run script, or in this language');
}

function legacyGrading(pack: Package, metadata: Metadata, data: DataFolder, languages: Languages): Grading {
  const isRaw = metadata.validation?.includes('score') ?? false;
  const flat = new Flattener(pack);
  let root = legacyTree(pack, data, isRaw, forcedSettings(pack, metadata));
  const [first, second] = root.parts.filter(isTree);
  const gates: string[] = [];
  if (second && !root.rule.grader && data.own.grader_flags?.includes('ignore_sample')) {
    flat.addCases(idleSamples(data.folders[0], isRaw));
    if (root.rule.stop && first.rule.verdict !== 'always') gates.push(SAMPLE);
    if (gates.length > 0 && !needsEveryCase(first))
      pack.refuse(root.file, 'on_reject: break after ignored samples that can pass in spite of a failure');
    root = { ...root, parts: [second] };
  }
  if ((metadata.grading ?? metadata.scoring)?.objective === 'min') root = withLowestBest(pack, root);
  flat.add(root, gates);
  const user = treesIn(root).find(({ rule }) => rule.grader);
  return { groups: flat.groups, grader: user && findGrader(pack, languages, user), verdict: flat.verdictOf(root) };
}

export function readGrading(pack: Package, metadata: Metadata, data: DataFolder, languages: Languages): Grading {
  const [sample, secret] = [SAMPLE, SECRET].map((path) => data.folders.find((folder) => folder.path === path));
  if (!secret || !metadata.type?.includes('scoring')) {
    const graded = foldersIn(data).find(({ own }) => own.grading === 'custom');
    if (graded) pack.refuse(graded.file, 'a custom grader in a pass-fail problem');
    if (metadata.validation?.includes('score')) pack.complain(METADATA, '"validation: score" needs "type: scoring"');
    return { groups: passFailGroups(data.folders) };
  }
  if (isLegacyDialect(metadata) || foldersIn(data).some(hasGraderSettings))
    return legacyGrading(pack, metadata, data, languages);
  if ((metadata.grading ?? metadata.scoring)?.objective === 'min')
    pack.refuse(METADATA, 'objective: min with max_score');
  const flat = new Flattener(pack);
  if (sample) flat.addCases(idleSamples(sample, false));
  flat.add(aggregatedTree(pack, secret));
  return { groups: flat.groups };
}
