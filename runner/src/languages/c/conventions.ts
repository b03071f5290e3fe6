import { C_STRING_OR_COMMENT, type Conventions, captures } from '../conventions.ts';

/** Its groups are what comes before the path, the opening mark, and the path. */
export const INCLUDE = /^([ \t]*#[ \t]*include[ \t]*)(["<])([^">\n]+)[">]/gm;

/** Files that are included and never compiled. */
export const HEADERS = ['.h', '.hpp', '.hh', '.hxx', '.h++', '.tpp', '.ipp', '.tcc', '.txx', '.inl', '.inc', '.def'];

/** A variable or a static function may share its name with a function of another file. */
function usedNames(code: string): string[] {
  const own = new Set(captures(code, /^static\b[^;(){}=]{0,200}?\b(\w+)\s*\(/gm));
  return captures(code, /\b(\w+)\s*\(/g).filter((name) => !own.has(name));
}

/** For C++ too. */
export const C_CONVENTIONS: Conventions = {
  stringOrComment: C_STRING_OR_COMMENT,
  starts: /\b(?<![.>])main\s*\(/,
  readsInput: /\b(w?cin|v?scanf(_s)?|gets(_s)?|getchar\w*|stdin|STDIN_FILENO|argv|get_\w+)\b|\bread\s*\(\s*0\b/,
  isTest:
    /^[ \t]*#[ \t]*include[ \t]*["<](?:[\w./]*\/)?(gtest|gmock|catch2?\w*|doctest|unity|cmocka|criterion|CUnit|cppunit|cxxtest|acutest|munit|minunit|CppUTest|boost\/test|QtTest|CppUnitTest)\b|<check\.h>/m,
  imports: (text) =>
    captures(text, /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]/gm).map((typed) => {
      const parts = typed.split(/[\\/]+/);
      return { paths: [parts.join('/'), ...parts.slice(-1)] };
    }),
  usedNames,
  declares:
    /^(?!(?:static|if|else|for|while|switch|catch)\b)(?=\w)[^\n;(){}=]{0,200}?\b(\w+)(?:::~?(\w+))?\s*\([^;{}]{0,500}\)[\s\w]{0,40}\{/gm,
};
