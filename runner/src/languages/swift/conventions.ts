import { boundNames, C_STRING_OR_COMMENT, type Conventions, captures } from '../conventions.ts';

export const SWIFT_CONVENTIONS: Conventions = {
  stringOrComment: C_STRING_OR_COMMENT,
  // A main type, or a line that starts in the margin and declares nothing.
  starts:
    /@main\b|^(?:let|var)\b.*\breadLine\b|^(?!(?:import|let|var|func|class|struct|enum|actor|protocol|extension|typealias|final|indirect|public|internal|private|fileprivate|infix|prefix|postfix|precedencegroup)\b)\w/m,
  readsInput: /\b(readLine|standardInput|stdin|getchar\w*|CommandLine)\b/,
  isTest: /^(@testable\s+import|import\s+(XCTest|Testing))\b/m,
  configuration: /^Package\.swift$/,
  namesakes: boundNames,
  declares: (code) =>
    captures(code, /^(?:\w+ ){0,3}(?:func|class|struct|enum|protocol|extension|typealias|let|var)\s+([^\s<({:=]+)/gm),
};
