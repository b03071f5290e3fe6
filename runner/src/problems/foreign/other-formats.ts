/** Formats that Umpire does not read: what each is called, and how its cases can be judged all the same. */
import { join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { shownPath } from '../../storage/files.ts';
import { visibleNames } from '../folder.ts';
import { type OtherFormat, otherFormatOf } from './detect.ts';
import { translatePairs } from './pairs.ts';
import type { Translation } from './translation.ts';

interface Advice {
  name: string;
  /** How one problem's cases become a folder of plain files. */
  cases: string;
  /** Where it says what problem.yaml must then be told. */
  settings: string;
}

const ADVICE: Record<OtherFormat, Advice> = {
  cms: {
    name: 'CMS (italy_yaml)',
    cases: 'copy a task’s input/ and output/ (cmsMake makes them) into a new folder',
    settings: 'the limits in task.yaml, the subtasks in gen/GEN, and any checker in check/ or grader in sol/',
  },
  tps: {
    name: 'TPS',
    cases: 'copy the .in and .out files of a task’s tests/ ("tps gen" makes them) into a new folder',
    settings:
      'the limits in problem.json, the subtasks in subtasks.json, and any checker in checker/ or grader in grader/',
  },
  dmoj: {
    name: 'DMOJ',
    cases: 'put the case files that a problem’s init.yml names (mostly in its zip file) into a new folder',
    settings: 'the points, batches and checker in init.yml, and the limits, which only the DMOJ site has',
  },
  fps: {
    name: 'FPS (Free Problem Set)',
    cases: 'save each <test_input> and <test_output> of one <item> as 1.in, 1.out and so on in a new folder',
    settings: 'its <time_limit> and <memory_limit>, and any checker in <spj>',
  },
  libraryChecker: {
    name: 'Library Checker',
    cases: 'copy a problem’s in/ and out/ ("generate.py -p NAME" makes them) into a new folder',
    settings: 'the time limit in info.toml, and checker.cpp, which is a testlib checker',
  },
};

/** That of a problem, or of the problems in a folder. */
function formatIn(dir: string): OtherFormat | undefined {
  return [dir, ...visibleNames(dir).map((name) => join(dir, name))].map(otherFormatOf).find(Boolean);
}

export function refuseOther(dir: string): never {
  const { name, cases, settings } = ADVICE[formatIn(dir) as OtherFormat];
  throw new InputError(
    `${shownPath(dir)}: this is in the ${name} format, which Umpire does not read. To judge its cases, ${cases}, and run "umpire import" on that. Then carry over to its problem.yaml ${settings}.`,
  );
}

/** Case files that lie in one of these formats, or in a folder of such problems, are judged only with a warning. */
export function translatePairsOrOther(dir: string): Translation {
  const format = formatIn(dir);
  if (!format) return translatePairs(dir);
  const { name, settings } = ADVICE[format];
  try {
    const translation = translatePairs(dir);
    translation.notes.unshift(
      `this is in the ${name} format, of which Umpire reads only the case files, so verdicts and scores may differ from its own; import it, and carry over to problem.yaml ${settings}`,
    );
    return translation;
  } catch (error) {
    if (error instanceof InputError) refuseOther(dir);
    throw error;
  }
}
