import { boundNames, C_STRING_OR_COMMENT, type Conventions, captures } from '../conventions.ts';

/** For Java and Kotlin. */
export const JVM_CONVENTIONS: Conventions = {
  stringOrComment: C_STRING_OR_COMMENT,
  starts: /\b(void|fun)\s+main\s*\(/,
  readsInput: /\bSystem\s*\.\s*(`?in\b|console\b)|\b(FileDescriptor\.in|readln\w*|readLine|StdIn)\b|\bargs\s*[[.]/,
  isTest:
    /^[ \t]*import\s+(static\s+)?(org\.(junit|testng|mockito|assertj|hamcrest|hyperskill\.hstest)|junit\.|kotlin\.test|io\.kotest)|^[ \t]*@(org\.junit[\w.]*\.)?Test\b/m,
  // Eclipse adds this file to a project, and it would forbid classes outside a package.
  configuration: /^module-info\.java$/,
  namesakes: boundNames,
  declares: (code) =>
    captures(
      code,
      /\b(?:class|object|interface|record|enum|typealias)\s+([^\s<({:;=]+)|^(?:\w+ ){0,3}(?:fun|va[lr]) (?:<.{1,80}?> )?(?:[\w<>?, ]{1,80}\.)?([^\s(:=]+)/gm,
    ),
};
