/** A package's problem.yaml, with what DOMjudge's file or the package's own shape adds to it. */
import { DOMJUDGE, type Package } from './package.ts';
import { filesOf } from './programs.ts';
import { isLegacyDialect, type Metadata, metadataSchema } from './schemas.ts';

export const METADATA = 'problem.yaml';
/** The error that DOMjudge's `float` allows unless it is told another. */
const DOMJUDGE_ERROR = '1e-7';

/** Old packages have their name only in the statement. */
export function titleOf(pack: Package, { name }: Metadata): string | undefined {
  const given = typeof name === 'object' ? (name.en ?? Object.values(name)[0]) : name;
  const statements = pack.list('problem_statement').filter((path) => /\/problem(\.[\w-]+)?\.tex$/.test(path));
  const statement = statements.find((path) => /problem(\.en)?\.tex$/.test(path)) ?? statements[0];
  return (
    given ??
    pack.domjudgeSetting('name') ??
    (statement && /^[ \t]*\\problemname\{([^{}\\$\n]+)\}/m.exec(pack.text(statement) ?? '')?.[1].trim())
  );
}

function hasOutputValidator(pack: Package): boolean {
  return ['output_validator', 'output_validators'].some((folder) => pack.list(folder).length > 0);
}

/** DOMjudge names programs that are installed on its server. Only its own two are known here. */
function withDomjudge(pack: Package, metadata: Metadata): Metadata {
  const [run, compare] = ['special_run', 'special_compare'].map((key) => pack.domjudgeSetting(key));
  const words = pack.domjudgeSetting('special_compare_args')?.split(/\s+/);
  const flags = metadata.validator_flags ?? words;
  if (metadata.validation?.includes('custom') || (!isLegacyDialect(metadata) && hasOutputValidator(pack)))
    return { ...metadata, validator_flags: flags };
  if (run && run !== 'run') pack.refuse(DOMJUDGE, `a run script of the DOMjudge server (special_run = ${run})`);
  if (compare === 'float') {
    const errorOf = (kind: string): string =>
      new RegExp(`--${kind}-prec[= ](\\S+)`).exec(words?.join(' ') ?? '')?.[1] ?? DOMJUDGE_ERROR;
    const own = ['float_absolute_tolerance', errorOf('abs'), 'float_relative_tolerance', errorOf('rel')];
    const others = flags?.join(' ').replace(/--(abs|rel)-prec[= ]\S+/g, '') ?? '';
    return { ...metadata, validator_flags: [...own, 'case_sensitive', ...others.split(' ').filter(Boolean)] };
  }
  if (!compare || compare === 'compare') return { ...metadata, validator_flags: flags };
  if (!hasOutputValidator(pack))
    pack.refuse(DOMJUDGE, `a compare script that is not in output_validators/ (special_compare = ${compare})`);
  return { ...metadata, validator_flags: flags, validation: ['custom'] };
}

/** Archives sometimes publish a package without its problem.yaml. */
function inferred(pack: Package): Metadata {
  const isScoring = filesOf(pack, 'data').some(
    (path) => path.endsWith('/testdata.yaml') && /^accept_score *:/m.test(pack.text(path) ?? ''),
  );
  const isCustom = hasOutputValidator(pack);
  const isInteractive = isCustom && pack.list('data/sample').some((path) => path.endsWith('.interaction'));
  const validation = isCustom ? ['custom', ...(isInteractive ? ['interactive'] : [])] : undefined;
  const assumed = [isScoring && '"type: scoring"', validation && `"validation: ${validation.join(' ')}"`].filter(
    Boolean,
  );
  if (assumed.length > 0)
    pack.notes.push(`there is no ${METADATA}; going by its files, the package is read with ${assumed.join(' and ')}`);
  return { type: isScoring ? ['scoring'] : undefined, validation };
}

function constantsOf({ constants = {} }: Metadata): Record<string, string> {
  const entries = Object.entries(constants).flatMap(([name, given]) =>
    Object.entries(typeof given === 'string' ? { value: given } : given).map(([variant, value]) => [
      variant === 'value' ? name : `${name}.${variant}`,
      value,
    ]),
  );
  return Object.fromEntries(entries);
}

/** The rest of the package cannot be read without problem.yaml, so its mistakes are thrown at once. */
export function readMetadata(pack: Package): Metadata {
  const metadata = withDomjudge(pack, pack.has(METADATA) ? pack.yaml(METADATA, metadataSchema) : inferred(pack));
  pack.throwMistakes();
  pack.constants = constantsOf(metadata);
  return metadata;
}
