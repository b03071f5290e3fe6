/** The statements, with their pictures. */
import { extname, join, relative, resolve } from 'node:path';
import { bytesOf } from '../../../cases/inputs.ts';
import { filesUnder } from '../../../problems/folder.ts';
import { withoutOlymp } from '../../../problems/foreign/polygon/olymp.ts';
import { statementFiles } from '../../../problems/statements.ts';
import { isFile, isWithin } from '../../../storage/files.ts';
import { decodeText } from '../../../storage/text.ts';
import { isModern, isSafePath, type PackageDraft, safeName } from './draft.ts';
import { escapeLatex, latexOf } from './latex.ts';

function folderOf(draft: PackageDraft): string {
  return isModern(draft) ? 'statement' : 'problem_statement';
}

function titled(title: string, body: string): Buffer {
  const line = title.replace(/\s+/g, ' ');
  const plain = escapeLatex(line) === line ? '' : `%% plainproblemname: ${line}\n`;
  return Buffer.from(`\\problemname{${escapeLatex(line)}}\n${plain}\n${body.trim()}\n`);
}

function ofMarkdown(draft: PackageDraft, dir: string, name: string): Buffer {
  const { problem, files, notes } = draft;
  const { title, body } = latexOf(decodeText(bytesOf(dir, { file: name })), (link) => {
    const path = resolve(dir, link);
    if (!/\.(png|jpe?g)$/i.test(path) || !isWithin(path, dir) || !isFile(path)) {
      notes.push(`${name}: the picture ${link} is left out, as only a PNG or JPEG file of the problem can be shown`);
      return undefined;
    }
    const extension = extname(path);
    const stem = safeName(relative(dir, path).slice(0, -extension.length)).replaceAll('.', '_');
    files.set(`${folderOf(draft)}/${stem}${extension.toLowerCase()}`, bytesOf(dir, { file: path }));
    return stem + extension.toLowerCase();
  });
  return titled(title || problem.title, body);
}

/** The whole folder is copied, because the statement may include any file in it. */
function ofLatex(draft: PackageDraft, dir: string, name: string): Buffer {
  const { problem, files } = draft;
  for (const other of filesUnder(dir).filter(
    (path) => isSafePath(path) && !/^problem\.([\w-]+\.)?(tex|md)$/.test(path),
  ))
    files.set(`${folderOf(draft)}/${other}`, bytesOf(dir, { file: other }));
  const text = withoutOlymp(decodeText(bytesOf(dir, { file: name })));
  const named = text.replace(/\\problemname\{\s*\}/, '');
  return named.includes('\\problemname') ? Buffer.from(text) : titled(problem.title, named);
}

/** Returns the languages of the statements that it added. */
export function addStatements(draft: PackageDraft): string[] {
  const { problem, files, notes } = draft;
  const languages: string[] = [];
  for (const { language, dir, name } of statementFiles(problem.dir)) {
    if (!/^([a-z]{2,3}|[a-z]{2}-[A-Z]{2})$/.test(language)) {
      notes.push(`${relative(problem.dir, join(dir, name))} is left out, as "${language}" is not a language’s code`);
      continue;
    }
    files.set(
      `${folderOf(draft)}/problem.${language}.tex`,
      (name.endsWith('.tex') ? ofLatex : ofMarkdown)(draft, dir, name),
    );
    languages.push(language);
  }
  if (languages.length > 0) return languages;
  notes.push('the problem has no statement, so the package’s has only the title');
  files.set(`${folderOf(draft)}/problem.en.tex`, titled(problem.title, ''));
  return ['en'];
}
