/** Chooses the package's one output validator: the format's default where it compares as the problem does. */
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { PreparedCase, PreparedTool, ToolSources } from '../../../model/prepared.ts';
import { type Comparison, looseNameOf } from '../../../model/problem.ts';
import { canBeFlags, type PackageDraft } from './draft.ts';
import { adaptedFromTestlib, type Files, filesOfProgram, portableModule, scriptOf } from './programs.ts';
import comparer from './runtime/compare.py?raw';

/** What a case earns. One that is repeated for a group that needs it earns nothing, and must be passed whole. */
export interface Stake {
  worth: number;
  isNeed?: boolean;
}

export interface OutputValidator {
  /** Undefined for the default one. */
  files?: Files;
  /** Whether it writes each case's score. */
  givesScores?: boolean;
  /** Set where those scores are the program's own, and cannot be scaled. */
  fullScoreOf?(item: PreparedCase): number;
  flagsOf(item: PreparedCase, stake: Stake): string[];
}

const UNUSABLE: OutputValidator = { flagsOf: () => [] };
const LIBRARIES = ['testlib.h', 'validate.h'];

function isPlain(comparison: Comparison): boolean {
  return !looseNameOf(comparison) && !comparison.exactIntegers;
}

function defaultFlags({ type, ignoreCase, tolerance, exactSpacing }: Comparison): string[] {
  const { absolute, relative } = tolerance ?? {};
  const errors =
    absolute === relative
      ? ['float_tolerance', absolute]
      : ['float_absolute_tolerance', absolute, 'float_relative_tolerance', relative];
  return [
    ...(ignoreCase ? [] : ['case_sensitive']),
    ...(type === 'exact' || exactSpacing ? ['space_change_sensitive'] : []),
    ...(tolerance ? errors.map(String) : []),
  ];
}

function stakeFlags(givesScores: boolean, { worth, isNeed }: Stake): string[] {
  return givesScores ? [`worth=${worth}`, ...(isNeed ? ['whole=1'] : [])] : [];
}

/** Whether the program's own code, as against its library's, seems to give partial scores. */
function mentions({ sources }: ToolSources, pattern: RegExp): boolean {
  return sources.files.some(({ name, text }) => !LIBRARIES.includes(posix.basename(name)) && pattern.test(text));
}

function ofProgram(
  { prepared, refusals, notes }: PackageDraft,
  tool: ToolSources,
  cases: PreparedCase[],
): OutputValidator {
  const role = prepared.interactor ? 'interactor' : 'checker';
  const wordsOf = ({ checking }: PreparedCase): string[] => checking?.arguments ?? tool.arguments ?? [];
  const fullScoreOf = ({ checking }: PreparedCase): number => Number(checking?.fullScore ?? 1);
  const files = tool.protocol === 'testlib' ? adaptedFromTestlib(tool.sources, role) : filesOfProgram(tool.sources);
  if (!cases.every((item) => canBeFlags(wordsOf(item))))
    refusals.push(`an argument of the ${role} that is empty or has white space (arguments)`);
  if (cases.some(({ checking }) => checking?.fullScore === 'unbounded')) {
    refusals.push('unbounded scores (fullScore)');
    return UNUSABLE;
  }
  if (typeof files === 'string') {
    refusals.push(`the ${role} ${tool.shown}: ${files}`);
    return UNUSABLE;
  }
  if (tool.protocol === 'testlib') {
    const givesScores = mentions(tool, /\b(quitp|_pc|_points)\b|"points |partially correct/);
    const flagsOf = (item: PreparedCase, stake: Stake): string[] => [
      ...stakeFlags(givesScores, stake),
      ...(givesScores ? [`full=${fullScoreOf(item)}`] : []),
      ...wordsOf(item),
    ];
    return { files, givesScores, flagsOf };
  }
  if (mentions(tool, /score_multiplier\.txt/)) refusals.push(`score_multiplier.txt, which ${tool.shown} writes`);
  if (!mentions(tool, /score\.txt|\baccept_with_score\s*\(/)) return { files, flagsOf: wordsOf };
  notes.push(
    `${tool.shown} must write score.txt for every output that it accepts, or that case is a judge error there`,
  );
  return { files, givesScores: true, fullScoreOf, flagsOf: wordsOf };
}

function ofScript(
  { problem, prepared, refusals, notes }: PackageDraft,
  comparisonOf: (item: PreparedCase) => Comparison | undefined,
  comparisons: Comparison[],
  module?: { shown: string; code: string },
): OutputValidator {
  const code = module && portableModule(module.code, problem.dir);
  if (module && !code) refusals.push(`a module that reads files or starts programs, as ${module.shown} does`);
  notes.push(
    'the output validator is JavaScript, which problemtools runs and Kattis itself does not: check that your judge has Node 20',
  );
  const givesScores = /\bscore\b/.test(code ?? '');
  const { outputBytes } = prepared.groups[0].limits;
  const script = scriptOf('output', code, { comparisons, isInteractive: Boolean(prepared.interactor), outputBytes });
  const flagsOf = (item: PreparedCase, stake: Stake): string[] => {
    const at = comparisons.findIndex((one) => isDeepStrictEqual(one, comparisonOf(item)));
    return [...(at < 0 ? [] : [`compare=${at}`]), ...stakeFlags(givesScores, stake)];
  };
  return { files: new Map([['check.js', script]]), givesScores, flagsOf };
}

export function outputValidatorOf(draft: PackageDraft): OutputValidator {
  const { checker, interactor, groups } = draft.prepared;
  const cases = groups.flatMap((group) => group.cases);
  const comparisonOf = ({ checking }: PreparedCase): Comparison | undefined =>
    interactor ? undefined : (checking?.checker ?? ('type' in checker ? checker : undefined));
  const all = cases.flatMap((item) => comparisonOf(item) ?? []);
  const comparisons = [...new Map(all.map((one) => [JSON.stringify(one), one])).values()];
  const tool = all.length < cases.length ? (interactor ?? (checker as PreparedTool)) : undefined;

  if (interactor && interactor.protocol !== 'module' && !('type' in checker))
    draft.refusals.push(
      'a checker after an interactor, since a package has one output validator (checker, interactor)',
    );
  if (tool && tool.protocol !== 'module') {
    if (all.length > 0) draft.refusals.push('a checker program for some cases and a comparison for others (checker)');
    return ofProgram(draft, tool, cases);
  }
  if (tool || !comparisons.every(isPlain)) return ofScript(draft, comparisonOf, comparisons, tool);
  if (comparisons.every(({ type }) => type !== 'lines'))
    return { flagsOf: (item) => defaultFlags(comparisonOf(item) as Comparison) };
  if (comparisons.some(({ tolerance, exactSpacing }) => tolerance || exactSpacing))
    return ofScript(draft, comparisonOf, comparisons);
  const flagsOf = (item: PreparedCase): string[] => {
    const { type, ignoreCase } = comparisonOf(item) as Comparison;
    return [type, ...(ignoreCase ? ['ignore_case'] : [])];
  };
  return { files: new Map([['compare.py', Buffer.from(comparer)]]), flagsOf };
}
