/** A class list that is no platform's export. */
import { InputError } from '../../model/errors.ts';
import type { Sheet } from '../platforms/platform.ts';
import { columnsOf, folded, type Role, roleOf } from './titles.ts';

const HEADER_WITHIN = 20;
const GROUP_TITLES = `group, group name, team, team name, 조, 팀, 그룹, グループ, チーム, 小组, gruppe, groupe, équipe, grupo,
  equipo, gruppo, groep`;
const TIME_TITLES = `submitted, submitted at, submitted on, submission time, submission date, submission timestamp,
  date submitted, time submitted, handed in, timestamp, 제출 시간, 제출 일시, 제출 시각, 提出日時, 提交时间`;

function columnsTitled(titles: string[], list: string): number[] {
  const wanted = list.split(',').map(folded);
  return [...titles.keys()].filter((at) => wanted.includes(folded(titles[at])));
}

export function readPlainSheet(rows: string[][]): Sheet {
  const known = rows.slice(0, HEADER_WITHIN).map((row) => row.filter(roleOf).length);
  const most = Math.max(0, ...known);
  if (most === 0)
    throw new InputError('no column has a title that Umpire knows; call one "ID", "Username", "Email" or "Name"');
  const header = known.indexOf(most);
  const titles = rows[header];
  const columns = (...roles: Role[]): number[] => roles.flatMap((role) => columnsOf(titles, role));
  const idColumns = columns('id', 'login', 'email');
  const [[whole], [first], [last]] = [columns('name'), columns('first'), columns('last')];
  // Beside only one half of a name, a column such as "Nom" or "이름" is the other half.
  const halves = first === undefined && last === undefined ? [whole] : [last ?? whole, first ?? whole];
  const [groupColumns, timeColumns] = [GROUP_TITLES, TIME_TITLES].map((list) => columnsTitled(titles, list));
  const [canvasColumn] = columnsTitled(titles, 'canvas_user_id');
  // A column such as "Submitted" may hold only yes or no.
  const timed = timeColumns.filter((at) => rows.some((cells) => /\d:\d\d/.test(cells[at] ?? '')));
  const timeColumn = timed.length === 1 ? timed[0] : -1;
  const students = rows.flatMap((cells, row) => {
    const ids = idColumns.map((at) => cells[at]).filter(Boolean);
    const name = halves
      .map((at) => cells[at])
      .filter(Boolean)
      .join(', ');
    const id = ids[0] ?? name;
    const isRemark =
      most > 1 &&
      cells.filter(Boolean).length === 1 &&
      /[\s:]|^total$/i.test(cells[0]) &&
      (!name || /[\d:#]/.test(name));
    const isStudent = row > header && folded(id) && !isRemark && cells.join() !== titles.join();
    const groups = groupColumns.map((at) => cells[at] ?? '');
    const details = { groups, canvasId: cells[canvasColumn], handedIn: cells[timeColumn] };
    return isStudent ? [{ row, id, name, otherIds: ids.slice(1), ...details }] : [];
  });
  const assignments = titles.flatMap((title, column) => (title && !roleOf(title) ? [{ column, title }] : []));
  return { header, students, assignments, timeTitles: timed.map((at) => titles[at]) };
}
