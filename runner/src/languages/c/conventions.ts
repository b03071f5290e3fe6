import { C_STRING_OR_COMMENT, type Conventions, captures } from '../conventions.ts';
import { C_FUNCTIONS, declaredNames, promisedNames, usedNames } from './names.ts';

/** Its groups are what comes before the path, the opening mark, and the path. */
export const INCLUDE = /^([ \t]*#[ \t]*include[ \t]*)(["<])([^">\n]+)[">]/gm;

/** Files that are included and never compiled. */
export const HEADERS = ['.h', '.hpp', '.hh', '.hxx', '.h++', '.tpp', '.ipp', '.tcc', '.txx', '.inl', '.inc', '.def'];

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
  promisedNames,
  functions: C_FUNCTIONS,
  declares: declaredNames,
};
