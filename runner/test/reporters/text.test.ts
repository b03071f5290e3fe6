import { expect, test } from 'vitest';
import { folder, read, SUM_CASES, umpire } from '../support/umpire.ts';

const SUM = { 'problems/sum/cases.yaml': SUM_CASES };

test('what a program prints stays text in the terminal and in every report', async () => {
  const printed = String.raw`\033[2J\r::error::x\n::stop-commands::y\n##[error]z\n</failure><script>\x01\xff]]>\x60\x60\x60`;
  const dir = folder({
    ...SUM,
    'submissions/a|<b>/sum.c': `#include <stdio.h>\nint main(void) { puts("${printed}"); fputs("${printed}", stderr); }`,
  });
  const { stdout } = await umpire(dir, ['run']);
  expect(stdout).toContain('\\x1b[2J');
  expect(stdout).not.toMatch(/[^\P{Cc}\n]|^\s*::|##\[/mu);
  for (const name of ['junit.xml', 'summary.md']) expect(read(dir, 'reports', name), name).toContain('stop-commands');
  expect(read(dir, 'reports/junit.xml')).not.toMatch(/[^\P{Cc}\n]|<script|<b>|\]\]>/u);
  expect(read(dir, 'reports/summary.md').replace(/^(`{4,})text$[\s\S]*?^\1$/gm, '')).not.toMatch(/<script|<b>|\| a\|/);
});
