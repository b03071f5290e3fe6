import type { Verification } from '../../authoring/verify/findings.ts';
import { verifyProblem } from '../../authoring/verify/verify.ts';
import { type NewLimit, warnOfNewLimits } from '../../judge/time/new-limits.ts';
import { InputError } from '../../model/errors.ts';
import type { Finding } from '../../model/report.ts';
import { counted } from '../../model/units.ts';
import { inertJson } from '../../reporters/json.ts';
import { StatusLine } from '../../reporters/terminal/progress.ts';
import { paint } from '../../reporters/terminal/style.ts';
import { verificationLines } from '../../reporters/terminal/verification.ts';
import { inertLine } from '../../reporters/text.ts';
import type { WorkspaceOptions } from '../../workspace/workspace.ts';
import { selectProblems } from '../../workspace/workspace.ts';
import { EXIT } from '../exit.ts';
import type { EngineFlags } from '../options.ts';
import { printLines, printWarning } from '../output.ts';
import { openWorkspace, withEngine } from '../session.ts';

interface VerifyOptions extends WorkspaceOptions, EngineFlags {
  json?: boolean;
  fresh?: boolean;
  strict?: boolean;
  publicOnly?: boolean;
  mutants?: boolean;
  save?: boolean;
  remeasure?: boolean;
}

export async function verify(names: string[], options: VerifyOptions): Promise<number> {
  if (options.save && !options.mutants) throw new InputError('--save adds the inputs that --mutants finds; give both');
  const workspace = await openWorkspace(options);
  const wanted = [...names, ...(options.only ?? []), ...(options.problem ? [options.problem] : [])];
  const { catalog } = workspace;
  const problems = await catalog.load(
    wanted.length > 0 ? await catalog.findAll(wanted) : (await selectProblems(workspace, {})).inPlay,
  );
  const verifications: Verification[] = [];
  const newLimits: NewLimit[] = [];
  const status = options.json
    ? undefined
    : new StatusLine(
        () => `Verifying ${inertLine(problems[verifications.length]?.id ?? '')}… ${Math.round(process.uptime())} s`,
      );
  await withEngine(
    workspace,
    options,
    problems.map(({ dir }) => dir),
    async (engine) => {
      const all = problems.map((problem) =>
        verifyProblem(engine, problem, { ...options, warn: printWarning, newLimits }),
      );
      for (const pending of all) pending.catch(() => {});
      for (const pending of all) {
        verifications.push(await pending);
        status?.clear();
        if (!options.json) printLines(verificationLines(await pending));
      }
    },
  ).finally(() => status?.stop());
  warnOfNewLimits(newLimits, printWarning);

  const count = (...levels: Finding['level'][]): number =>
    verifications.flatMap(({ findings }) => findings).filter(({ level }) => levels.includes(level)).length;
  const sound = count('error', 'fault') === 0 && !(options.strict && count('warning') > 0);
  const tally = `${counted(problems.length, 'problem')}, ${counted(count('error', 'fault'), 'error')}, ${counted(count('warning'), 'warning')}.`;
  printLines([
    options.json
      ? inertJson({ format: 1, sound, problems: verifications })
      : `${sound ? paint.green('Sound') : paint.red('Not sound')}: ${tally}`,
  ]);
  if (count('fault') > 0) return EXIT.judgeError;
  return sound ? EXIT.ok : EXIT.failed;
}
