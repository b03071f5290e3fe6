/**
 * Runs a built-in comparison, a checker module or an interactor module as a Kattis output validator. The flag
 * `compare` chooses a comparison, `worth` is what a case scores, and with `whole` a partial score is a failure.
 */
import { Console } from 'node:console';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LOOSE_CHECKERS } from '../../../../checkers/loose/index.ts';
import { checkText } from '../../../../checkers/text-checker.ts';
import { check, interact } from '../../../../host/check.ts';
import type { Ruling } from '../../../../model/authoring.ts';
import { looseNameOf } from '../../../../model/problem.ts';
import { ACCEPT, embedded, flag, REJECT } from './embedded.ts';

const [inputPath, answerPath, feedback] = process.argv.slice(2);

async function rule(): Promise<Ruling> {
  const { load, comparisons, isInteractive, outputBytes } = embedded;
  const [input, answer] = [readFileSync(inputPath), readFileSync(answerPath)];
  if (isInteractive) {
    const { ruling, crash, flooded } = await interact(load, {
      input,
      answer,
      toSolution: 1,
      fromSolution: 0,
      outputBytes,
    });
    if (flooded) return { ok: false, message: 'too much output' };
    if (!ruling) throw new Error(`the interactor ${crash}`);
    return ruling;
  }
  const exchange = { input, answer, output: readFileSync(0) };
  const comparison = comparisons[Number(flag('compare'))];
  if (!comparison) return check(load, exchange);
  const loose = looseNameOf(comparison);
  return (loose ? LOOSE_CHECKERS[loose] : checkText)(exchange, comparison);
}

function report({ ok, message, score = Number(ok) }: Ruling): number {
  if (message) writeFileSync(join(feedback, 'judgemessage.txt'), `${message}\n`);
  if (!ok && (score === 0 || flag('whole'))) return REJECT;
  const worth = flag('worth');
  if (worth) writeFileSync(join(feedback, 'score.txt'), `${score * Number(worth)}\n`);
  else if (score !== 1 || !ok) throw new Error('a partial score was given, but the package has no custom scores');
  return ACCEPT;
}

// An interactor's standard output goes to the solution.
globalThis.console = new Console(process.stderr);
void rule().then((ruling) => process.exit(report(ruling)));
