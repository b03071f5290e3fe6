/** Finds a C or C++ function that can end without its value. Builds are silent, so there is no warning to read. */
import { parserFor } from '../syntax/parser.ts';
import { type SyntaxNode, TooComplex } from '../syntax/tree.ts';
import type { Code } from './code.ts';
import type { RunEvidence } from './evidence.ts';

/** Whether control reaches a statement's end. It is `perhaps` where conditions may cover every case, or a loop always returns. */
type Reach = 'never' | 'perhaps' | 'surely';

interface Lapse {
  name: string;
  reach: Reach;
}

const MAX_PARSED_LENGTH = 32_000;
const ORDER: Reach[] = ['never', 'perhaps', 'surely'];
const JUMPS = /^(return|co_return|throw|goto)_statement$/;
const LOOPS = /^(for|for_range|while|do)_(statement|loop)$/;
const ENDLESS = /^for\s*\([^;]*;\s*;|^while\s*\(\s*(1|true)\s*\)|while\s*\(\s*(1|true)\s*\)\s*;$/;
const ENDS_PROGRAM =
  /^(std::)?(_?exit|_Exit|quick_exit|abort|terminate|longjmp|assert|(__builtin_)?(unreachable|trap)|die|fail|fatal|panic|error)\s*\(/;
const RETURNS = /\breturn\b/;

function reachOfBlock(statements: SyntaxNode[]): Reach {
  const reaches = statements.map(reachOf);
  if (reaches.includes('never')) return 'never';
  const returning = statements.filter(({ text }) => RETURNS.test(text));
  const last = statements.at(-1);
  if (!last || returning.length === 0) return 'surely';
  // Work that comes after every `return` is there because it is reached.
  if (!returning.includes(last)) return last.type === 'expression_statement' ? 'surely' : 'perhaps';
  return returning.length === 1 ? reaches[reaches.length - 1] : 'perhaps';
}

function reachOf(node: SyntaxNode): Reach {
  const { type, text } = node;
  if (JUMPS.test(type) || ENDS_PROGRAM.test(text)) return 'never';
  if (['compound_statement', 'else_clause', 'labeled_statement'].includes(type)) return reachOfBlock(node.parts);
  if (type === 'if_statement') {
    const [then, otherwise] = [node.field('consequence'), node.field('alternative')];
    const first = then ? reachOf(then) : 'never';
    if (otherwise) return ORDER[Math.max(ORDER.indexOf(first), ORDER.indexOf(reachOf(otherwise)))];
    const around = node.parent?.type === 'compound_statement' ? node.parent.parent : node.parent;
    return first !== 'surely' && around?.type === 'else_clause' ? 'perhaps' : 'surely';
  }
  if (LOOPS.test(type) && ENDLESS.test(text)) return 'never';
  if (type === 'switch_statement' && /\bdefault\s*:/.test(text) && RETURNS.test(text)) return 'never';
  if (type === 'try_statement' || type.startsWith('preproc')) return RETURNS.test(text) ? 'never' : 'surely';
  return RETURNS.test(text) ? 'perhaps' : 'surely';
}

function lapseOf(definition: SyntaxNode, code: Code): Lapse[] {
  const [type, declarator, body] = ['type', 'declarator', 'body'].map((role) => definition.field(role));
  const name = declarator && /(operator\s*(?:\(\)|[^\s(]+)|\w+)\s*\(/.exec(declarator.text)?.[1];
  if (!type || !body || !name || name === 'main' || /\bco_(await|yield)\b/.test(body.text)) return [];
  const isVoid =
    /^(void|auto|decltype)\b/.test(type.text) ||
    (/^\w+$/.test(type.text) && code.has(new RegExp(`\\bvoid\\s+${type.text}\\s*;|\\b${type.text}[ =]+void\\b`)));
  if (isVoid && declarator.type !== 'pointer_declarator') return [];
  const reach = reachOf(body);
  return reach === 'never' ? [] : [{ name, reach }];
}

async function findLapses(code: Code, grammar: 'c' | 'cpp'): Promise<Lapse[]> {
  if (code.text.length > MAX_PARSED_LENGTH) return [];
  // A macro could hide a `return`.
  const lines = code.whole.replaceAll('\\\n', ' ').split('\n');
  if (lines.some((line) => /^\s*#\s*define\b.*\b(return|exit|throw)\b/.test(line))) return [];
  try {
    const { root } = (await parserFor(grammar))(code.whole);
    const isSound = (node: SyntaxNode): boolean => node.type !== 'ERROR' && node.children.every(isSound);
    const isDefinition = ({ type }: SyntaxNode): boolean => type === 'function_definition';
    return [...root.walk((node) => !isDefinition(node))]
      .filter(isDefinition)
      .filter(isSound)
      .flatMap((definition) => lapseOf(definition, code));
  } catch (error) {
    if (error instanceof TooComplex) return [];
    throw error;
  }
}

const lapses = new WeakMap<Code, Promise<Lapse[]>>();

/** C forgives it unless the value is used. In C++ the call itself goes astray, as a rule into a crash or a loop. */
export async function missingReturn({
  code,
  language,
  outcome,
  clues,
  called,
}: RunEvidence): Promise<string | undefined> {
  const isCpp = language.id === 'cpp';
  // A compiler may put a trap at such an end. Any other failure could have another cause.
  const isTrapped = ['SIGILL', 'SIGTRAP'].includes(clues.signal ?? '');
  if (clues.signal === 'SIGFPE' || (!isCpp && !['WA', 'RE'].includes(outcome.verdict))) return undefined;
  if (!lapses.has(code)) lapses.set(code, findLapses(code, isCpp ? 'cpp' : 'c'));
  const matters = (name: string): boolean => {
    if (name === called || name.startsWith('operator')) return true;
    const uses = code.matches(new RegExp(`\\b${name}\\b`)).filter(({ index }) => code.blocksAt(index).length > 0);
    const leads = uses
      .map(({ index }) => code.before(index))
      .filter((lead) => !/^\s*(?!return|else)\w+[ *&]+$/.test(lead));
    return leads.some((lead) => isCpp || /[=(,+\-*/<>!&|?]\s*$|\breturn\s*$/.test(lead));
  };
  const found = (await lapses.get(code))?.find(
    ({ name, reach }) => (reach === 'surely' || (isCpp && isTrapped)) && matters(name),
  );
  return found && `the function ${found.name}`;
}
