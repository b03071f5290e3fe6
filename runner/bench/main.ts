/** `npm run bench` runs them all, and `npm run bench -- NAME…` those named. */

import { rmSync } from 'node:fs';
import { availableParallelism, cpus, release } from 'node:os';
import { builds } from './builds.ts';
import { caseFiles } from './case-files.ts';
import { classScale } from './class-scale.ts';
import { codeCases } from './code-cases.ts';
import { counterexamples } from './counterexamples.ts';
import { cppClass } from './cpp-class.ts';
import { exampleClass } from './example-class.ts';
import { floats } from './floats.ts';
import { growth } from './growth.ts';
import { handover } from './handover.ts';
import { type Benchmark, type Figure, SCRATCH } from './harness.ts';
import { junitSuites } from './junit.ts';
import { launchSpeed } from './launch.ts';
import { looseCheckers } from './loose-checkers.ts';
import { ruleChange } from './rule-change.ts';
import { serverLoad } from './server-load.ts';
import { signInRush, wholeTerm } from './server-term.ts';
import { similarSpeed } from './similar-speed.ts';
import { steadiness } from './steadiness.ts';
import { stressRate } from './stress.ts';
import { pytestSuite } from './suites.ts';
import { containmentCost, oneCase, tinyCases } from './tiny-cases.ts';

const BENCHMARKS: Record<string, Benchmark> = {
  tiny: tinyCases,
  cpp: cppClass,
  floats,
  looseCheckers,
  files: caseFiles,
  code: codeCases,
  one: oneCase,
  launch: launchSpeed,
  growth,
  builds,
  pytest: pytestSuite,
  junit: junitSuites,
  containment: containmentCost,
  steadiness,
  example: exampleClass,
  handover,
  server: serverLoad,
  term: wholeTerm,
  signIn: signInRush,
  class: classScale,
  rules: ruleChange,
  stress: stressRate,
  counterexamples,
  similar: similarSpeed,
};

function print({ name, value, unit, atMost, atLeast, detail }: Figure): void {
  const target = atMost === undefined ? atLeast && `at least ${atLeast}` : `at most ${atMost}`;
  const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  console.log(
    `${name.padEnd(34)}${`${Number(value.toPrecision(3))}${unit}`.padEnd(20)}${target ? `${met ? 'met' : 'MISSED'}: ${target}` : ''}`,
  );
  if (detail) console.log(`  ${detail}`);
}

try {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
  if (names.every((name) => name in BENCHMARKS)) {
    console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Linux ${release()}, Node ${process.version}\n`);
    for (const name of names) for (const figure of await BENCHMARKS[name]()) print(figure);
  } else {
    console.error(`The benchmarks are: ${Object.keys(BENCHMARKS).join(', ')}`);
    process.exitCode = 2;
  }
} finally {
  rmSync(SCRATCH, { recursive: true, force: true });
}
