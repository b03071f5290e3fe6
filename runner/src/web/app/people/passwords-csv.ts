import { inertCell } from '../../../reporters/text.ts';

export interface Credentials {
  name: string;
  fullName: string;
  password: string;
}

/** What a spreadsheet would turn into a number, a date or a time. */
const CONVERTED = /^[-+.\d][-+.,:/%\w ]*$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-./ ]?\d[-./\d]*$/i;
const KEPT = /^[1-9]\d{0,10}$|^\d+[b-df-oq-z_]/i;

/** Spreadsheets ignore quotes, so a name such as `00123` is written as a formula that gives just that text. */
function nameCell(name: string): string {
  return CONVERTED.test(name) && !KEPT.test(name) ? `="${name}"` : inertCell(name);
}

export function passwordsCsv(list: Credentials[]): string {
  const rows = [
    ['name', 'full name', 'password'],
    ...list.map(({ name, fullName, password }) => [nameCell(name), nameCell(fullName), password]),
  ];
  return `\uFEFF${rows.map((row) => `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(',')}\r\n`).join('')}`;
}
