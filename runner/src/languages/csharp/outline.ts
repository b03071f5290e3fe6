/** What a solution's text declares, for what the compiler does not tell. */
import { C_STRING_OR_COMMENT } from '../conventions.ts';
import type { Build } from '../language.ts';

const SCOPE_OR_MAIN =
  /\b(?:namespace|class|struct|interface|record(?:\s+(?:class|struct))?)\s+([^\s<({:;]+)(\s*;)?|[{}]|\bstatic\s[\w\s.<>]{1,200}?\bMain\s*\(/g;

/** Without its strings and comments. */
export function codeOf(build: Build, file: string): string {
  return build.read(file).toString().replace(C_STRING_OR_COMMENT, ' ');
}

/** The full name of each type that has a `Main`. */
export function mainsOf(build: Build): { file: string; type: string }[] {
  return build.sources.flatMap((file) => {
    const mains: { file: string; type: string }[] = [];
    const scopes: string[] = [];
    let opening = '';
    for (const [token, name, isFileScoped] of codeOf(build, file).matchAll(SCOPE_OR_MAIN)) {
      if (isFileScoped && token.startsWith('namespace')) scopes.push(name);
      else if (token === '{') scopes.push(opening);
      else if (token === '}') scopes.pop();
      else if (!name) mains.push({ file, type: scopes.filter(Boolean).join('.') });
      opening = name && !isFileScoped ? name : '';
    }
    return mains;
  });
}
