import { type Figure, race, SUM_C, shownMs, time, umpire, workspace } from './harness.ts';
import { sumProblem } from './rivals.ts';

const LAUNCH_LOOP = `#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int argc, char **argv) {
  char *program[] = {"./sum", NULL}, *none[] = {NULL}, path[32];
  for (int i = 0, status; i < atoi(argv[1]); i++) {
    snprintf(path, sizeof path, "data/%d.in", i);
    close(0);
    if (open(path, O_RDONLY) != 0) return 1;
    if (!vfork()) _exit(execve(program[0], program, none));
    if (wait(&status) < 0 || status) return 1;
  }
}
`;

async function prepared(count: number): Promise<string> {
  const dir = workspace({ ...sumProblem(count), 'sum.c': SUM_C, 'floor.c': LAUNCH_LOOP });
  for (const name of ['sum', 'floor']) await time(dir, ['gcc', '-O2', '-w', `${name}.c`, '-o', name]);
  return dir;
}

const RUN = ['run', 'sum.c', '--fresh'];

export async function tinyCases(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [count, atMost] of [
    [500, 4],
    [2000, 2],
  ]) {
    const commands = [
      ['./floor', String(count)],
      umpire(...RUN),
      ['bash', 'loop.sh', './sum'],
      [process.execPath, 'script.mjs', './sum'],
    ];
    const [floor, ours, bash, script] = (await race(await prepared(count), 3, commands)).map((ms) => ms / count);
    const detail = `a case: ${shownMs(ours)}; floor ${shownMs(floor)}, bash ${shownMs(bash)}, execa ${shownMs(script)}`;
    figures.push({ name: `${count} tiny cases`, value: ours / floor, unit: '× the floor', atMost, detail });
  }
  return figures;
}

export async function containmentCost(): Promise<Figure[]> {
  const count = 2000;
  const commands = ['required', 'off'].map((mode) => umpire(...RUN, '--jobs', '1', '--sandbox', mode));
  const [contained, bare] = (await race(await prepared(count), 5, commands)).map((ms) => ms / count);
  const detail = `one job: ${shownMs(contained)} a case, against ${shownMs(bare)}`;
  return [{ name: 'Containment, a run', value: contained - bare, unit: ' ms', atMost: 0.5, detail }];
}

export async function oneCase(): Promise<Figure[]> {
  const commands = [
    [process.execPath, '-e', '0'],
    umpire(...RUN),
    ['bash', 'loop.sh', './sum'],
    [process.execPath, 'script.mjs', './sum'],
  ];
  const [floor, ours, bash, script] = await race(await prepared(1), 21, commands);
  const detail = `${shownMs(ours)}; Node ${shownMs(floor)}, bash ${shownMs(bash)}, execa ${shownMs(script)}`;
  return [{ name: 'One tiny case', value: ours / floor, unit: '× bare Node', atMost: 2.5, detail }];
}
