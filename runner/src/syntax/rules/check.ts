/** Holds a solution against a problem's rules. */
import type { Languages } from '../../languages/languages.ts';
import { type SourceRule, subjectOf } from '../../model/source-rules.ts';
import type { OwnFunction, Place } from '../outline.ts';
import { outlineOf, type SolutionFiles } from '../solution.ts';
import { TooComplex } from '../tree.ts';
import { isNamed, Uses } from './uses.ts';

/** Each entry is a sentence. */
export interface Findings {
  breaches: string[];
  /** What could not be told either way. */
  doubts: string[];
  /** The functions that rules name, and that the solution does not define. */
  missing: string[];
}

const MAX_LISTED = 20;

function isInside({ scope }: Place, functions: Set<OwnFunction>): boolean {
  for (let own = scope.function; own; own = own.outer) if (functions.has(own)) return true;
  return false;
}

function listed(entries: { place?: Place; text: string }[]): string[] {
  const fileOf = (place?: Place): string => place?.scope.file.name ?? '\uffff';
  const lines = entries
    .sort(
      (a, b) =>
        Number(fileOf(a.place) > fileOf(b.place)) - Number(fileOf(a.place) < fileOf(b.place)) ||
        (a.place?.line ?? 0) - (b.place?.line ?? 0),
    )
    .map(({ place, text }) => (place ? `${fileOf(place)}:${place.line}: ${text}` : text));
  const all = [...new Set(lines)];
  return all.length > MAX_LISTED ? [...all.slice(0, MAX_LISTED), `There are ${all.length - MAX_LISTED} more.`] : all;
}

async function findings(rules: SourceRule[], files: SolutionFiles, languages: Languages): Promise<Findings> {
  const { outline, errors } = await outlineOf(files, languages);
  if (errors.length > 0) {
    const doubts = errors.map(({ file, line }) => `${file}:${line}: Umpire's grammar cannot parse this line.`);
    return { breaches: [], doubts: doubts.slice(0, MAX_LISTED), missing: [] };
  }
  const uses = new Uses(outline);
  const [breaches, doubts]: { place?: Place; text: string }[][] = [[], []];
  const missing = new Set<string>();
  for (const rule of rules) {
    const { in: inside } = rule;
    const subject = subjectOf(rule);
    const named = outline.functions.filter((own) => inside !== undefined && isNamed(own, inside));
    if (inside !== undefined && named.length === 0) missing.add(inside);
    const within = (functions: Set<OwnFunction>): Place[] =>
      uses.of(rule).filter((place) => inside === undefined || isInside(place, functions));
    if (rule.mode === 'forbid') {
      for (const place of within(new Set(named)))
        if (place.isSure) breaches.push({ place, text: `This problem forbids ${subject}.` });
        else doubts.push({ place, text: `This problem forbids ${subject}, and this line may or may not do that.` });
      continue;
    }
    // A function meets a requirement through its helpers too.
    if (within(uses.graph.reachedFrom(named, true)).some(({ isSure }) => isSure)) continue;
    const [place] = within(uses.graph.reachedFrom(named, false));
    const lack = inside !== undefined && named.length === 0 ? `has no function ${inside}` : 'has none';
    if (place) doubts.push({ place, text: `This problem requires ${subject}, and this line may or may not do that.` });
    else breaches.push({ text: `This problem requires ${subject}, and the solution ${lack}.` });
  }
  return { breaches: listed(breaches), doubts: listed(doubts), missing: [...missing] };
}

export async function checkRules(rules: SourceRule[], files: SolutionFiles, languages: Languages): Promise<Findings> {
  try {
    return await findings(rules, files, languages);
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    return { breaches: [], doubts: [`The source was not read, because ${error.message}.`], missing: [] };
  }
}
