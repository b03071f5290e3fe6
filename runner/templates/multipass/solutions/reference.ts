import { readFileSync } from 'node:fs';

const [task, text]: string[] = readFileSync(0, 'utf8').trim().split(' ');
const [from, to]: string[] = task === 'encode' ? ['0123456789', 'abcdefghij'] : ['abcdefghij', '0123456789'];
console.log([...text].map((sign: string): string => to[from.indexOf(sign)]).join(''));
