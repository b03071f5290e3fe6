// It is called after each pass, with the solution's output on its standard input.
import { readFileSync, writeFileSync } from 'node:fs';

const [RIGHT, WRONG]: number[] = [42, 43];
const [inputPath, , feedback]: string[] = process.argv.slice(2);
const [task, given]: string[] = readFileSync(inputPath, 'utf8').trim().split(' ');
const output: string = readFileSync(0, 'utf8').trim();

function reject(message: string): never {
  writeFileSync(`${feedback}judgemessage.txt`, message);
  process.exit(WRONG);
}

if (task === 'encode') {
  if (!/^[a-j]{1,7}$/.test(output)) reject('the code must be one to seven letters from a to j');
  // Files in the feedback folder last until the case ends, and nextpass.in asks for another pass.
  writeFileSync(`${feedback}number`, given);
  writeFileSync(`${feedback}nextpass.in`, `decode ${output}\n`);
} else if (output !== readFileSync(`${feedback}number`, 'utf8')) {
  reject('that is not the number that was encoded');
}
process.exit(RIGHT);
