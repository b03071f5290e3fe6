import { C_STRING_OR_COMMENT, type Conventions, captures } from '../conventions.ts';

export const CSHARP_CONVENTIONS: Conventions = {
  stringOrComment: C_STRING_OR_COMMENT,
  // The second is a top-level statement.
  starts: /\b(void|int|Task(<int>)?)\s+Main\s*\(|^(System\.)?Console\./m,
  readsInput: /\bConsole\s*\.\s*(Read\w*|In|OpenStandardInput)\b|\bReadLine\b|\bargs\s*[[.]/,
  isTest:
    /^[ \t]*(global\s+)?using\s+(NUnit|Xunit|Moq|Microsoft\.VisualStudio\.TestTools)\b|^[ \t]*\[(Fact|Theory|Test|TestMethod|TestClass|TestFixture)\b/m,
  declares: (code) =>
    captures(
      code,
      /\b(?:class|interface|record|enum|struct)\s+([^\s<({:;]+)|\b(\w+)(?:<[\w, ]{1,40}>)?\(\s*this\s+\w/g,
    ),
};
