import type { CheckResult } from '../../checkers/checker.ts';
import { inLanguage } from '../../languages/code.ts';
import { JudgeError } from '../../model/errors.ts';
import type { PreparedRules } from '../../model/prepared.ts';
import { type Failure, failureOf } from '../../programs/failure.ts';
import type { Services } from '../../programs/services.ts';
import { LOG } from '../../sandbox/launch.ts';
import { type Data, readAll } from '../../storage/data.ts';
import { memo } from '../../storage/memo.ts';
import type { CaseRunner } from '../kind.ts';
import { open as openProgram } from '../program/run.ts';
import { ANY_EXCEPTION } from './case.ts';
import { codeCaseOf } from './plan.ts';

const MESSAGE_LENGTH = 500;

/** What the driver wrote on descriptor 3. Without a word, the program ended inside the case's code. */
interface Ending {
  word: '' | 'done' | 'raised' | 'missing' | 'broken';
  /** The exception's class, and then each that it derives from. */
  classes: string[];
  message: string;
}

function readEnding(data: Data): Ending {
  const [word, classes = '', ...lines] = readAll(data).toString().split('\n');
  const message = lines.join('\n').trim().slice(0, MESSAGE_LENGTH);
  return { word: word as Ending['word'], classes: classes.split('\t'), message };
}

/** A class may be named without its package, namespace or outer class. */
function isCalled(full: string, wanted: string): boolean {
  const [own, asked] = [full.replace(/<.*>$/, ''), wanted].map((name) => name.replace(/::|\$/g, '.').replace(/ /g, ''));
  return `.${own}`.endsWith(`.${asked}`);
}

function describe({ classes, message }: Ending): string {
  return message ? `${classes[0]}: ${message}` : classes[0];
}

function checkRaised(ending: Ending, wanted: string): CheckResult | undefined {
  const hasRaised = ending.word === 'raised';
  if (hasRaised && ending.classes.some((name) => isCalled(name, wanted))) return undefined;
  const got = hasRaised ? `it raised ${describe(ending)}` : 'nothing was raised';
  return { ok: false, message: `expected ${wanted}, but ${got}` };
}

export async function open(services: Services, rules: PreparedRules): Promise<CaseRunner> {
  const asProgram = await openProgram(services, rules, [LOG]);
  const translations = new Map<string, Promise<string>>();
  return {
    async run(runner, program, item, limits) {
      const { language } = program;
      const { id, code } = codeCaseOf(item, language);
      const translate = async (): Promise<string> => language.code?.translate?.(code) ?? code;
      const word = language.code?.isCompiled ? id : await memo(translations, `${language.id} ${id}`, translate);
      const run = await asProgram.run(
        runner,
        program,
        { ...item, given: { ...item.given, arguments: [word] } },
        limits,
      );
      const ending = readEnding(run.facts.streams[3]);
      if (ending.word === 'broken') {
        run.release?.();
        throw new JudgeError(`the case’s own code is wrong: ${ending.message}`);
      }
      const raises = inLanguage(item.expected.raises, language);
      const failureOfCode = (): Failure | undefined => {
        if (ending.word === 'missing') return { verdict: 'CE', message: ending.message };
        if (run.failure) return run.failure;
        if (ending.word === 'raised') {
          // The driver ends with 0, which would hide that the exception was one for lack of memory.
          const asCrash = failureOf({ ...run.facts, exitCode: 1 }, limits, language);
          if (asCrash?.verdict === 'MLE' && (!raises || raises === ANY_EXCEPTION || checkRaised(ending, raises)))
            return asCrash;
          return raises ? undefined : { verdict: 'RE', message: `raised ${describe(ending)}` };
        }
        const mayExit = ending.word === 'done' || raises || item.expected.exit !== undefined;
        return mayExit ? undefined : { verdict: 'RE', message: 'the program ended before the case’s code did' };
      };
      return {
        ...run,
        failure: failureOfCode(),
        check: () => (raises && checkRaised(ending, raises)) || run.check(),
        answer(wanted) {
          if (wanted.raises && ending.word !== 'raised') throw new JudgeError('it raised nothing');
          const mismatch = raises && !wanted.raises && checkRaised(ending, raises);
          if (mismatch) throw new JudgeError(`${mismatch.message}`);
          const [name] = ending.classes[0].replace(/<.*/, '').split(/[.:$]/).slice(-1);
          return { ...run.answer?.(wanted), ...(wanted.raises && { raises: { [language.id]: name } }) };
        },
      };
    },
    checkOutput: asProgram.checkOutput,
  };
}
