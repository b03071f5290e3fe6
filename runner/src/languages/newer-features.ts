/** What a source may use that an older toolchain lacks. Each entry counts only after a build has failed. */

export interface NewerFeature {
  /** The first version that has it. */
  since: string;
  name: string;
  /** Matches the compiler's message, which in most languages quotes the line. */
  symptom: RegExp;
}

export interface VersionedTool {
  name: string;
  /** Finds its version in the toolchain's. */
  version: RegExp;
  features: NewerFeature[];
}

function features(...rows: [since: string, name: string, symptom: RegExp][]): NewerFeature[] {
  return rows.map(([since, name, symptom]) => ({ since, name, symptom }));
}

const PYTHON: VersionedTool = {
  name: 'Python',
  version: /(\d+\.\d+)\.\d+/,
  features: features(
    ['3.10', 'a match statement', /^ *match\b[^=\n]*:\s*\n *\^+\nSyntaxError/m],
    ['3.11', 'except*', /^ *except ?\*/m],
    ['3.12', 'a backslash inside an f-string’s braces', /f-string expression part cannot include a backslash/],
    [
      '3.12',
      'an f-string’s own quotes inside its braces',
      /\b[fF][rR]?(["'])(?:(?!\1).)*\{[^{}\n]*?\1[^\n]*\}[^\n]*\1/,
    ],
    ['3.12', 'type parameters', /^ *((async )?def|class) \w+\[/m],
    ['3.12', 'a type statement', /^ *type \w+(\[.*\])? *=/m],
    ['3.14', 'a template string', /(?<![\w"'\\])t(["']).*\{.*\}.*\1.*\n *\^+\nSyntaxError/],
  ),
};

const JAVA: VersionedTool = {
  name: 'Java',
  version: /^JDK (\d+)/,
  features: features(
    ['14', 'a switch expression', /switch (expressions|rules) are/],
    ['15', 'a text block', /text blocks are|""".*\n *\^/],
    ['16', 'a record', /^ *(\w+ )*record \w+(<.*>)? ?\(/m],
    ['16', 'Stream.toList', /symbol: +method toList\(\)\n +location: interface Stream/],
    ['18', 'Math.ceilDiv', /symbol: +method ceil(Div|Mod)\(.*\n +location: class Math/],
    ['21', 'Math.clamp', /symbol: +method clamp\(.*\n +location: class Math/],
    ['21', 'a pattern in a switch', /patterns in switch statements are|null in switch cases is/],
    ['21', 'a record pattern', /instanceof \w+\(\w+ \w+[,)]/],
    ['21', 'StringBuilder.repeat', /symbol: +method repeat\(.*\n +location: .*StringBuilder/],
    [
      '21',
      'the first and last of a collection, or its reverse',
      /symbol: +method ((get|remove|add)(First|Last)|reversed)\(.*\n +location: .*\b(List|ArrayList|Vector|Stack|TreeSet|LinkedHashSet)</,
    ],
    ['22', 'the unnamed variable _', /'_' is a keyword|unnamed variables are/],
    ['25', 'a main method outside any class', /^ *(\w+ )*void main\(.*\n *\^/m],
    ['25', 'the class IO', /symbol: +variable IO\b/],
    ['25', 'a module import', /^ *import module /m],
  ),
};

const GCC_VERSION = /^(?!.*clang).*\) (\d+)\./;

const C: VersionedTool = {
  name: 'GCC',
  version: GCC_VERSION,
  features: features(
    ['13', 'nullptr, from C23', /.nullptr. undeclared/],
    ['14', 'a header from C23', /std(bit|ckdint)\.h: No such file/],
  ),
};

const CPP: VersionedTool = {
  name: 'GCC',
  version: GCC_VERSION,
  features: features(
    ['13', 'std::format, from C++20', /\bformat: No such file|.format. is not a member of .std/],
    [
      '13',
      'a view or algorithm from C++23',
      /.(zip|enumerate|pairwise|adjacent|chunk|slide|stride|fold_left|contains|iota). is not a member of .std::(ranges|views)/,
    ],
    ['14', 'std::print, from C++23', /\bprint: No such file|.print(ln)?. is not a member of .std/],
    ['14', 'an explicit this parameter, from C++23', /\( *this +(const +)?auto\b/],
    [
      '14',
      'std::generator or ranges::to, from C++23',
      /\bgenerator: No such file|.to. is not a member of .std::ranges/,
    ],
    ['15', 'a flat container, from C++23', /\bflat_(map|set): No such file/],
  ),
};

const GO: VersionedTool = {
  name: 'Go',
  version: /(\d+\.\d+)/,
  features: features(
    [
      '1.21',
      'the package slices, maps or cmp',
      /(package|import) "?(slices|maps|cmp)\b|undefined: (slices|maps|cmp)\b/,
    ],
    ['1.21', 'the built-in min, max or clear', /undefined: (min|max|clear)\b/],
    ['1.22', 'a range over an integer', /cannot range over .*\b(type int|untyped int)/],
    ['1.22', 'math/rand/v2', /math\/rand\/v2/],
    [
      '1.23',
      'iterators',
      /(package|import) "?iter\b|undefined: (slices\.(Sorted|Collect|Backward|Values)|maps\.(Keys|Values))\b/,
    ],
  ),
};

const KOTLIN: VersionedTool = {
  name: 'Kotlin',
  version: /^Kotlin (\d+\.\d+)/,
  features: features(['1.9', 'the ..< operator', /\.\.</], ['1.9', 'a data object', /\bdata object\b/]),
};

const RUST: VersionedTool = {
  name: 'Rust',
  version: /(\d+\.\d+)/,
  features: features(
    ['1.65', 'let … else', /`let\.\.\.else` statements are unstable/],
    ['1.70', 'is_some_and', /is_some_and|is_some_with/],
    ['1.73', 'div_ceil', /int_roundings/],
    ['1.84', 'isqrt', /\bisqrt\b/],
    ['1.88', 'a chain of let conditions', /`let` expressions in this position are unstable/],
  ),
};

/** A library's addition counts from the version of C# that came with it. */
const CSHARP: VersionedTool = {
  name: 'C#',
  version: /, C# (\d+)$/,
  features: features(
    ['10', 'PriorityQueue, from .NET 6', /CS0246: .*\bPriorityQueue\b/],
    ['10', 'a LINQ method from .NET 6', /CS1061: .* for .(MaxBy|MinBy|DistinctBy|Chunk)'/],
    ['11', 'a LINQ method from .NET 7', /CS1061: .* for .Order(Descending)?'/],
    ['13', 'a LINQ method from .NET 9', /CS1061: .* for .(CountBy|AggregateBy)'/],
  ),
};

export const VERSIONED_TOOLS: Record<string, VersionedTool | undefined> = {
  python: PYTHON,
  pypy: PYTHON,
  java: JAVA,
  c: C,
  cpp: CPP,
  go: GO,
  kotlin: KOTLIN,
  rust: RUST,
  csharp: CSHARP,
};
