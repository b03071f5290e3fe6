import { join } from 'node:path';
import { reportOf } from '../../src/judge/report.ts';
import { Languages } from '../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { gradebookCsv } from '../../src/reporters/gradebook.ts';
import { decodeText } from '../../src/storage/text.ts';
import { openGradingFile } from '../../src/submissions/grading-file.ts';
import { readIntake } from '../../src/submissions/intake.ts';
import { markClass } from '../../src/submissions/marking.ts';
import { ProblemIndex } from '../../src/submissions/names.ts';
import { folder } from './umpire.ts';
import { zip } from './zip.ts';

/** Reads a download, and scores each solution with the number that its first file holds. */
export async function intake(
  files,
  {
    roster,
    groups,
    grading,
    assignment,
    column,
    ids = ['sum', 'max'],
    others = [],
    unzipped = false,
    points = 100,
    wanted,
  } = {},
) {
  const dir = folder({
    ...(unzipped || typeof files === 'string'
      ? {}
      : { 'class.zip': Buffer.isBuffer(files) ? files : await zip(files) }),
    'roster.csv': roster ?? '',
    'groups.csv': groups ?? '',
    [assignment ? `assignments/${assignment}.yaml` : 'grading.yaml']: grading ?? '',
  });
  const source = typeof files === 'string' ? files : unzipped ? folder(files) : join(dir, 'class.zip');
  const problems = ids.map((id) => ({
    id,
    title: id,
    aliases: id === 'sum' ? ['합계'] : [],
    groups: [{ points }],
    wanted,
  }));
  const matching = {
    languages: new Languages(BUILT_IN_LANGUAGES),
    index: new ProblemIndex([...problems, ...others.map((id) => ({ id, title: id, aliases: [] }))]),
    inPlay: ids,
    forced: false,
    latestOnly: true,
  };
  const paths = {
    source,
    column,
    groups: groups && join(dir, 'groups.csv'),
    roster: roster && join(dir, 'roster.csv'),
    grading: openGradingFile(dir, assignment),
  };
  const { collection, marking } = await readIntake(paths, matching, () => folder());
  const facts = marking(problems);
  const { gradebook, warnings } = facts;
  const results = collection.submissions.map((submission) => {
    const { text } = submission.read().files[0];
    const score = text === 'JE' ? null : Number.parseFloat(text) || 0;
    return { ...submission, verdict: score === null ? 'JE' : 'AC', score, exactScore: score };
  });
  const report = markClass(reportOf({}, problems, collection, results, true), facts);
  const bytes = gradebook && gradebookCsv(report, gradebook);
  return {
    ...report,
    report,
    warnings,
    bytes,
    feedbackNames: Object.fromEntries(facts.feedbackNames),
    gradebook: bytes && decodeText(bytes).trimEnd().split('\n'),
    judged: results.map(({ author, problem, read }) => `${author} ${problem} ${read().files.map(({ name }) => name)}`),
    left: report.unmatched.map(
      ({ kind, path, author }) => `${kind} ${author ?? '-'} ${path.split('class.zip').at(-1)}`,
    ),
    settle: report.unmatched.flatMap(({ settle }) => settle ?? []),
  };
}
