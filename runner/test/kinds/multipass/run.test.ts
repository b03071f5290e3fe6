import { expect, test } from 'vitest';
import { folder, report, umpire } from '../../support/umpire.ts';

// Pass 1 is given a number and prints a code of letters. Pass 2 is given that code, and must print the number.
const VALIDATOR = String.raw`#include <stdio.h>
#include <string.h>
static FILE *in_feedback(char **argv, const char *name, const char *mode) {
  char path[4096];
  snprintf(path, sizeof path, "%s%s", argv[3], name);
  return fopen(path, mode);
}
int main(int argc, char **argv) {
  char task[16], given[64], said[64] = "", number[64];
  fscanf(fopen(argv[1], "r"), "%15s %63s", task, given);
  if (argc > 4) printf("%s %s\n", task, given), fflush(stdout);
  scanf("%63s", said);
  if (!strcmp(task, "decode")) {
    fscanf(in_feedback(argv, "number", "r"), "%63s", number);
    if (!strcmp(said, "again")) fputs("decode again", in_feedback(argv, "nextpass.in", "w"));
    return !strcmp(said, number) || !strcmp(said, "again") ? 42 : 43;
  }
  if (strspn(said, "abcdefghij") != strlen(said) && strcmp(said, "both")) return 43;
  fputs(given, in_feedback(argv, "number", "w"));
  fprintf(in_feedback(argv, "nextpass.in", "w"), "decode %s\n", said);
  return strcmp(said, "both") ? 42 : 43;
}`;

const solution = (encode, decode) => `#include <stdio.h>
#include <stdlib.h>
void shift(char *text, int by) { for (char *at = text; *at; at++) *at += by; puts(text); }
int main(void) {
  char task[16], text[64];
  scanf("%15s %63s", task, text);
  if (*task == 'e') { ${encode} } else { ${decode} }
}`;
const [ENCODE, DECODE] = ["shift(text, 'a' - '0');", "shift(text, '0' - 'a');"];
const SOLUTIONS = {
  right: [solution(ENCODE, DECODE), 'AC', /^$/],
  digits: [solution('puts(text);', DECODE), 'WA', /pass 1: /],
  forgets: [solution(ENCODE, 'puts("1");'), 'WA', /pass 2: /],
  crashes: [solution(ENCODE, 'abort();'), 'RE', /pass 2: killed by SIGABRT/],
  'keeps-a-file': [
    solution(
      'FILE *kept = fopen("kept", "w"); fputs(text, kept); fclose(kept); puts("a");',
      'FILE *kept = fopen("kept", "r"); if (kept) fscanf(kept, "%63s", text); puts(text);',
    ),
    'WA',
    /pass 2: /,
  ],
  'too-many': [solution(ENCODE, 'puts("again");'), 'JE', /more than the 2 passes/],
  'rejected-and-continued': [solution('puts("both");', DECODE), 'JE', /rejected pass 1, and yet wrote nextpass.in/],
};

test('a solution is run afresh for each pass, with a checker or an interactor', async () => {
  const tools = {
    checked: 'checker: { program: validator.c, protocol: kattis }',
    talking: 'interactor: { program: validator.c, protocol: kattis, arguments: [talk] }',
  };
  const files = Object.entries(tools).flatMap(([id, tool]) => [
    [`problems/${id}/problem.yaml`, `passes: 2\nscratch: true\n${tool}`],
    [`problems/${id}/cases.yaml`, 'tests: [{ input: encode 2024 }]'],
    [`problems/${id}/validator.c`, VALIDATOR],
    ...Object.entries(SOLUTIONS).map(([name, [source]]) => [`submissions/${name}/${id}.c`, source]),
  ]);
  const { results } = await report(folder(Object.fromEntries(files)), ['run', 'submissions']);
  expect(results).toHaveLength(2 * Object.keys(SOLUTIONS).length);
  expect(results.find(({ path }) => path.endsWith('forgets/checked.c')).cases[0].actual.trim()).toBe('1');
  for (const { author, problem, verdict, message } of results)
    expect([author, problem, verdict, message]).toEqual([
      author,
      problem,
      SOLUTIONS[author][1],
      expect.stringMatching(SOLUTIONS[author][2]),
    ]);
});

test('passes need a program that can ask for the next', async () => {
  const dir = folder({ 'problems/p/problem.yaml': 'passes: 2', 'problems/p/cases.yaml': 'tests: [{ input: 1 }]' });
  expect((await umpire(dir, ['verify'])).stderr).toMatch(/problem.yaml:1.*passes.*protocol: kattis/s);
});
