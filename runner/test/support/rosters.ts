/** Each row is "participant number,name,address". */
export function moodleCsv(...rows) {
  const titles =
    'Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)';
  return [titles, ...rows.map((row) => `Participant ${row},No submission,,100.00,Yes,-`)].join('\n');
}

/** Each row is "name,id,SIS id,login". */
export function canvasCsv(...rows) {
  const titles = 'Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (71),Week 2 (72)';
  return [titles, '    Points Possible,,,,,10,20', ...rows.map((row) => `${row},A,,`)].join('\n');
}
