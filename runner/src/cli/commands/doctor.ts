import type { Engine } from '../../judge/engine.ts';
import type { Framework } from '../../kinds/suite/framework.ts';
import { FRAMEWORKS } from '../../kinds/suite/frameworks.ts';
import { drivenBy } from '../../kinds/suite/plan.ts';
import type { Language } from '../../languages/language.ts';
import { JudgeError } from '../../model/errors.ts';
import type { SandboxStatus } from '../../model/report.ts';
import { messageLines } from '../../reporters/terminal/failure.ts';
import { StatusLine } from '../../reporters/terminal/progress.ts';
import { alignColumns, paint, wrapped } from '../../reporters/terminal/style.ts';
import { inertLine } from '../../reporters/text.ts';
import { EXIT } from '../exit.ts';
import type { EngineFlags } from '../options.ts';
import { printLines } from '../output.ts';
import { openWorkspace, withEngine } from '../session.ts';

interface LanguageStatus {
  id: string;
  name: string;
  version: string | null;
  works: boolean;
  /** Why the language does not work, and how to mend that. */
  message?: string;
  /** For a language that works, and has memory checks. */
  sanitizer?: { works: boolean; message?: string };
}

async function checkLanguage({ programs }: Engine, language: Language): Promise<LanguageStatus> {
  const checkup: LanguageStatus = { id: language.id, name: language.name, version: null, works: false };
  try {
    checkup.version = (await programs.toolchains.of(language)).version;
    await programs.selfTest(language, { again: true });
    checkup.works = true;
    if (!language.sanitizer) return checkup;
    await programs.selfTest(language, { again: true, sanitize: true });
    return { ...checkup, sanitizer: { works: true } };
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    const { message } = error;
    return checkup.works ? { ...checkup, sanitizer: { works: false, message } } : { ...checkup, message };
  }
}

async function checkFramework({ programs, languages }: Engine, framework: Framework): Promise<LanguageStatus> {
  const { id, name } = framework;
  try {
    const language = drivenBy(framework, await framework.load(), languages.get(framework.languages[0]));
    const { version, facts } = await programs.toolchains.of(language);
    if (facts.absent) throw new JudgeError(`${facts.absent} To install it: ${framework.install}`);
    return { id, name, version, works: true };
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    return { id, name, version: null, works: false, message: error.message };
  }
}

function languageLines(checkups: LanguageStatus[]): string[] {
  const state = ({ works, version }: LanguageStatus): string =>
    works ? paint.green('works') : version ? paint.red('fails') : paint.yellow('absent');
  const rows = alignColumns(
    checkups.map((checkup) => [inertLine(checkup.name), state(checkup), inertLine(checkup.version ?? '')]),
  );
  return rows.flatMap((row, at) => [
    `  ${row}`,
    ...(checkups[at].message ? messageLines(checkups[at].message, '    ') : []),
  ]);
}

function sanitizerLines(checkups: LanguageStatus[]): string[] {
  const checked = checkups.flatMap(({ name, sanitizer }) => (sanitizer ? [{ name, ...sanitizer }] : []));
  if (checked.length === 0) return [];
  const rows = alignColumns(
    checked.map(({ name, works }) => [inertLine(name), works ? paint.green('work') : paint.red('fail')]),
  );
  const lines = checked.flatMap(({ message }, at) => [
    `  ${rows[at]}`,
    ...(message ? messageLines(message, '    ') : []),
  ]);
  return [paint.bold('Memory checks'), ...lines, ''];
}

function sandboxLines({ protections, missing, landlockVersion }: SandboxStatus): string[] {
  const inForce = protections.map((name) => [
    name,
    paint.green('in force'),
    name === 'landlock' ? `version ${landlockVersion}` : '',
  ]);
  const absent = missing.map(({ name, why, remedy }) => [name, paint.red('missing'), `${why}: ${remedy}`]);
  return alignColumns([...inForce, ...absent]).flatMap((row) => wrapped(`  ${row}`, 4));
}

export async function doctor(options: EngineFlags & { json?: boolean }): Promise<number> {
  const workspace = await openWorkspace({});
  return withEngine(workspace, options, [], async (engine) => {
    const status = options.json
      ? undefined
      : new StatusLine(() => 'Building and running a small program in each language…');
    const [languages, frameworks] = await Promise.all([
      Promise.all(workspace.languages.all.map((language) => checkLanguage(engine, language))),
      Promise.all(FRAMEWORKS.map((framework) => checkFramework(engine, framework))),
    ]).finally(() => status?.stop());
    const { sandbox, slots, cache } = engine;
    if (options.json)
      printLines([JSON.stringify({ format: 1, languages, frameworks, sandbox, jobs: slots.count, cache: cache.root })]);
    else
      printLines([
        paint.bold('Languages'),
        ...languageLines(languages),
        '',
        ...sanitizerLines(languages),
        paint.bold('Test frameworks'),
        ...languageLines(frameworks),
        '',
        paint.bold('Protections'),
        ...sandboxLines(sandbox),
        '',
        `Jobs: ${slots.count}`,
        `Cache: ${inertLine(cache.root)}`,
      ]);
    return EXIT.ok;
  });
}
