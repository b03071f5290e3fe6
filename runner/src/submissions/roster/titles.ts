/** What rosters call their columns. Letter case, accents, spaces and punctuation do not count. */
import { withoutAccents } from '../../model/names.ts';

const TITLES = {
  id: `id, student id, student number, student no, id number, identifier, roster identifier, sid, sis user id, author,
    학번, 학생 id, 학생 번호, 学籍番号, 学号, 學號, matrikelnummer, matrícula, matricule, matricola, numéro étudiant,
    identificador, studentnummer, teilnehmer id, org defined id, roll no, roll number, roll, registration no,
    registration number, reg no, enrolment no, enrolment number, enrollment no, enrollment number, admission no,
    admission number, index no, index number, matric no, matric number, matriculation number, candidate no,
    candidate number`,
  login: `username, user, user id, login, login id, sis login id, netid, github, github username, github id,
    아이디, 사용자명, 사용자 이름, 사용자 id, ユーザー名, 用户名, benutzername, anmeldename, nom d’utilisateur, identifiant,
    usuario, nombre de usuario, nome de usuário, gebruikersnaam`,
  email: `email, email address, mail, 이메일, 이메일 주소, メール, 邮箱, e-mail-adresse, courriel, correo, correo electrónico`,
  name: `name, full name, student, student name, 이름, 성명, 학생, 학생명, 학생 이름, 氏名, 名前, 姓名, vollständiger name,
    nom, nom complet, nombre, nombre completo, nome, nome completo, naam, фио`,
  first: 'first name, given name, forename, 名, vorname, prénom, voornaam, имя',
  last: 'last name, family name, surname, 성, 姓, nachname, apellido, apellidos, sobrenome, cognome, achternaam, фамилия',
};

export type Role = keyof typeof TITLES;

/** Reduces a name or a title to the form in which it is compared. */
export function folded(text: string): string {
  return withoutAccents(text).replace(/[^\p{L}\p{N}\p{M}]/gu, '');
}

/** Whether a name in a download, which may have lost its spaces, has a word of a student's name. */
export function sharesName(written: string, name: string): boolean {
  const text = folded(written);
  const words = name.split(/[\s,]+/).map(folded);
  return words.some((word) => (word.length > 1 ? text.includes(word) : word !== '' && text === words.join('')));
}

let roles: Map<string, Role> | undefined;

export function roleOf(title: string): Role | undefined {
  // Folding every title takes milliseconds, which a command without a roster should not pay.
  roles ??= new Map(
    Object.entries(TITLES).flatMap(([role, titles]) => titles.split(',').map((one) => [folded(one), role as Role])),
  );
  return roles.get(folded(title)) ?? roles.get(folded(title.split('(')[0]));
}

export function columnsOf(titles: string[], role: Role): number[] {
  return [...titles.keys()].filter((at) => roleOf(titles[at]) === role);
}
