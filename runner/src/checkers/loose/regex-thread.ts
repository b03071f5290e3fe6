/** A long search for a pattern gets a thread of its own, so that one student's output holds up nobody else. */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Comparison } from '../../model/problem.ts';
import { requireInstalled } from '../../storage/install.ts';
import { ACCEPTED, type CheckResult, type Exchange } from '../checker.ts';
import { patternIn } from '../pattern.ts';
import { BUDGET_MS, checkRegex, compiledAnswer, givenUp, noMatch } from './regex.ts';
import { visibleText, wholeOf } from './visible-text.ts';

/** The output's length times the pattern's size. Below this, starting a thread would take longer than the search. */
const MAX_STEPS_IN_PLACE = 1e6;

const SEARCH = `
  const { parentPort, workerData: { engine, pattern, flags, text } } = require('node:worker_threads');
  parentPort.postMessage(require(engine).RE2JS.compile(pattern, flags).test(text));
`;

export async function checkRegexWithoutBlocking(
  exchange: Exchange,
  comparison: Comparison,
  budgetMs = BUDGET_MS,
): Promise<CheckResult> {
  const pattern = patternIn(wholeOf(exchange.answer).toString());
  const compiled = compiledAnswer(pattern, comparison.ignoreCase);
  if (exchange.output.length * compiled.programSize() <= MAX_STEPS_IN_PLACE)
    return checkRegex(exchange, comparison, budgetMs);
  const text = visibleText(exchange.output, false);
  const workerData = { engine: requireInstalled.resolve('re2js'), pattern, flags: compiled.flags(), text };
  const worker = new Worker(SEARCH, { eval: true, execArgv: [], workerData });
  const signal = AbortSignal.timeout(budgetMs);
  try {
    const [isFound] = await once(worker, 'message', { signal });
    return isFound ? ACCEPTED : noMatch(pattern, text);
  } catch (error) {
    throw signal.aborted ? givenUp(budgetMs) : error;
  } finally {
    await worker.terminate();
  }
}
