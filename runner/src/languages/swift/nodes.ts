/** Makes a solution's own node classes conform to the driver's `UmpireNode`. An extension reaches private members. */
import { NODE_LINKS, nodesUsedBy, type Signature } from '../../model/signature.ts';
import type { Declared, DeclaredParameter, DeclaredType, Outline } from './outline.ts';
import { identifier } from './starter.ts';

const VALUE_NAMES = ['val', 'value', 'data', 'key'];

/** The statements that make `node` with the initialiser that fits best. */
function making(type: string, initialisers: Declared[], value: string, links: string[]): string {
  const isLink = ({ name, label }: DeclaredParameter): boolean => links.includes(name) || links.includes(label);
  const needed = initialisers.map(({ parameters }) => parameters.filter(({ hasDefault }) => !hasDefault));
  const valuesIn = (parameters: DeclaredParameter[]): string[] =>
    parameters.filter((parameter) => !isLink(parameter)).map(({ name }) => name);
  const [chosen = []] = [
    ...needed.filter((parameters) => VALUE_NAMES.includes(String(valuesIn(parameters)))),
    ...needed.filter((parameters) => valuesIn(parameters).length === 0),
    ...needed.filter((parameters) => valuesIn(parameters).length === 1),
  ];
  const words = chosen.map(
    (parameter) =>
      (parameter.label === '_' ? '' : `${identifier(parameter.label)}: `) +
      (isLink(parameter) ? 'nil' : 'Swift.numericCast(number)'),
  );
  const setting = valuesIn(chosen).length === 0 ? `node.${value} = Swift.numericCast(number)` : '';
  return `let node: ${type}! = ${type}(${words.join(', ')}); ${setting}`;
}

function adapterOf({ path, generic, properties }: DeclaredType, functions: Declared[], links: string[]): string {
  const type = path.join('.');
  const value = VALUE_NAMES.find((name) => properties.includes(name)) ?? 'val';
  const initialisers = functions.filter(({ name, owners }) => name === 'init' && owners.join('.') === type);
  return `extension ${type}: UmpireNode${generic ? `, UmpireLink where ${generic} == Int` : ''} {
    public static func umpireMake(_ number: Int) -> UmpireNode {
      ${making(generic ? `${type}<Int>` : type, initialisers, value, links)}
      return node
    }
    public var umpireValue: Int { Swift.numericCast(self.${value}) }
    public var umpireLinks: [UmpireNode?] { [${links.map((link) => `self.${link}`).join(', ')}] }
    public func umpireAttach(_ node: AnyObject, at index: Int) {
      ${links.map((link, index) => `if index == ${index} { self.${link} = .umpireLink(to: node) }`).join('\n')}
    }
  }`;
}

export function nodeAdapters(outlines: Outline[], signature: Signature): string[] {
  const functions = outlines.flatMap((outline) => outline.functions);
  const classes = outlines.flatMap(({ types }) => types).filter(({ isClass }) => isClass);
  return nodesUsedBy(signature).flatMap((node) =>
    classes.filter(({ path }) => path.at(-1) === node).map((type) => adapterOf(type, functions, NODE_LINKS[node])),
  );
}
