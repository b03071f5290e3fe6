/** Whose a row of the marks sheet is, after whatever a spreadsheet did to its id. */
import type { Student } from '../../model/marks.ts';
import { memo } from '../../storage/memo.ts';
import { idKey, nameKeys } from '../roster/roster.ts';
import { folded, sharesName } from '../roster/titles.ts';

const ROUNDED = /^(\d(?:[.,](\d+))?)E\+?(\d+)$/i;
/** Spreadsheets keep fifteen digits of a number, and put zeros for the rest. */
const KEPT_DIGITS = 15;

/** The key of an id that may have been saved as a number, such as `1,234` or `1234.00`. */
function keyOf(id: string): string {
  const whole = id.replace(/^(\d+)[.,]0{1,2}$/, '$1');
  const key = idKey(/^\d{1,3}([.,\s']\d{3})+$/.test(whole) ? whole.replace(/\D/g, '') : whole);
  return /^\d+$/.test(key) ? key.slice(0, KEPT_DIGITS).padEnd(key.length, '0') : key;
}

export class Owners {
  private readonly students: Student[];
  private readonly byId = new Map<string, Student[]>();
  private readonly byOtherId = new Map<string, Student[]>();
  private readonly byName = new Map<string, Student[]>();

  constructor(students: Student[]) {
    this.students = students;
    for (const student of students) {
      memo(this.byId, keyOf(student.id), () => []).push(student);
      for (const id of new Set(student.lastingIds.map(keyOf))) memo(this.byOtherId, id, () => []).push(student);
      for (const key of new Set(nameKeys(student.name))) memo(this.byName, key, () => []).push(student);
    }
  }

  named(name: string): Student[] {
    return this.byName.get(folded(name)) ?? [];
  }

  /** Where an id fits several students, the name chooses among them. */
  find(id: string, name: string, isText = false): Student[] {
    const [, digits, decimals = '', exponent] = ROUNDED.exec(id) ?? [];
    const roundsToIt = (student: Student): boolean =>
      /^\d+$/.test(student.id) &&
      Math.abs(Number(student.id) - Number(`${digits.replace(',', '.')}e${exponent}`)) <=
        10 ** (Number(exponent) - decimals.length) / 2;
    const fitting =
      this.byId.get(keyOf(id)) ?? this.byOtherId.get(keyOf(id)) ?? (digits ? this.students.filter(roundsToIt) : []);
    // A name that is only the id again has been changed with it.
    const isNamed = /\p{L}/u.test(name) && name !== id;
    const named = fitting.filter((student) => isNamed && this.named(name).includes(student));
    // A rounded id fits students who have left too, so it needs its name.
    if (digits && named.length === 0) return fitting.filter((student) => student.id === id || fitting.length > 1);
    const found = named.length > 0 ? named : fitting;
    const exact = found.filter((student) => student.id === id && (isText || !/^[1-9]\d*$/.test(id)));
    return exact.length > 0 ? exact : found;
  }

  /** Whether the name shows that the row is not this student's, as when one column was sorted alone. */
  contradicts(name: string, student: Student, isLegible: boolean): boolean {
    if (this.named(name).includes(student) || !/\p{L}/u.test(name)) return false;
    if (this.named(name).length > 0) return true;
    const hasNames = student.name !== student.id && !this.find(name, '').includes(student);
    return isLegible && hasNames && !sharesName(name, student.name);
  }
}
