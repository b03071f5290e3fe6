/** What a solution may use without importing or defining it. */
import { type Build, TEMPORARY } from '../language.ts';
import { codeOf } from './outline.ts';
import { NODE_TYPES } from './starter.ts';

const system = (names: string[]): string[] => names.map((name) => `System${name}`);
/** Those of `dotnet new console`. */
const PROJECT_USINGS = system(['', '.Collections.Generic', '.IO', '.Linq', '.Threading', '.Threading.Tasks']);
const SITE_USINGS = system(['.Collections', '.Globalization', '.Numerics', '.Text', '.Text.RegularExpressions']);

/** The sets of namespaces to try. Each has fewer than the one before, for when a name clashes with the author's own. */
export function implicitUsings({ signature, toolchain }: Build): string[][] {
  // Mono has no reference to this one.
  const project = toolchain.facts.dotnet ? [...PROJECT_USINGS, 'System.Net.Http'] : PROJECT_USINGS;
  return [...(signature ? [[...PROJECT_USINGS, ...SITE_USINGS]] : []), project, []];
}

/** Writes the node types that a function's solution names and does not define, and gives their files. */
export function supplyNodeTypes(build: Build): string[] {
  const code = build.signature ? build.sources.map((file) => codeOf(build, file)).join('\n') : '';
  return Object.entries(NODE_TYPES).flatMap(([name, definition]) => {
    const isOwn = new RegExp(`\\b(class|struct|record|interface|using)\\s+${name}\\b(?!\\s*[<.;])`).test(code);
    if (isOwn || !code.includes(name)) return [];
    const file = `${TEMPORARY}/${name}.cs`;
    build.write(file, definition);
    return [file];
  });
}
