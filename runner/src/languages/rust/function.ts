/** Builds a function solution. The driver joins the author's crate, so that it can call what is private. */
import { dirname, relative } from 'node:path';
import type { Signature, ValueType } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import { type Attempt, type Build, OUT } from '../language.ts';
import driverSource from './driver.rs?raw';
import { CRATE, editionsOf, inAnyEdition, linkProgram, rustc } from './rustc.ts';
import { starter } from './starter.ts';

const DRIVER = `${OUT}/driver.rs`;
const LISTING = `${OUT}/listing.ll`;
const SCALARS = { int: 'Int', long: 'Long', double: 'Double', bool: 'Bool', string: 'Text' };
const MAX_CANDIDATES = 4;

/** Makes the compiler list every function, used or not, under its full path. */
const LISTING_FLAGS = [
  '--crate-type=lib',
  '-Clink-dead-code',
  '-Csymbol-mangling-version=v0',
  '-Cno-prepopulate-passes',
];

function withDriver(source: string, root: string, edition: string, callee: string, signature: Signature): string {
  const literal = ({ scalar, depth }: ValueType): string => `(umpire_driver::BaseType::${SCALARS[scalar]}, ${depth})`;
  const values = signature.parameters.map(({ type }) => `umpire_call.argument(${literal(type)})`);
  const exported = Number(edition) >= 2024 ? 'unsafe(export_name = "main")' : 'export_name = "main"';
  // The attribute shares the first line, so that every line keeps its number.
  return `#![no_main] ${source.replace(/^#!\/.*/, '')}
#[path = ${JSON.stringify(relative(dirname(root), DRIVER))}] mod umpire_driver;
#[${exported}] extern "C" fn umpire_main() -> i32 {
    umpire_driver::run(${JSON.stringify(starter(signature))}, |umpire_call| {
        let umpire_result = ${callee}(${values.join(', ')});
        umpire_call.finish(${literal(signature.returns)}, &umpire_result)
    })
}
`;
}

/** The ways to call each listed function of that name, or of that name in snake case. */
function calleesIn(listing: string, name: string): string[] {
  const spellings = [name, name.replace(/(?<=[a-z\d])[A-Z]/g, '_$&').toLowerCase()];
  const own = new RegExp(`\\b${CRATE}::`, 'g');
  const paths = Array.from(listing.matchAll(/^; (.+)::(\w+)\n(?:;.*\n)*define /gm))
    .filter(([, owner, last]) => spellings.includes(last) && owner.replace('<', '').startsWith(CRATE))
    .map(([, owner, last]) => [`${owner}::`.replace(own, 'crate::').slice(0, -2), last])
    .sort(([a], [b]) => a.length - b.length);
  return paths.slice(0, MAX_CANDIDATES).flatMap(([owner, last]) => {
    const type = /^<([^ >]+)/.exec(owner)?.[1];
    const receivers = type ? [`(${type} {})`, `${type}::new()`, `${type}::default()`] : [];
    return [`${owner}::${last}`, ...receivers.map((receiver) => `${receiver}.${last}`)];
  });
}

export async function buildFunction(build: Build, root: string, signature: Signature): Promise<void> {
  const original = build.read(root).toString();
  let source = original;
  const link = (edition: string, callee: string): Promise<Attempt> => {
    build.write(root, withDriver(source, root, edition, callee, signature));
    return linkProgram(build, root, edition, ['--force-warn=unsafe_code']);
  };
  const list = (edition: string): Promise<Attempt> => {
    build.write(root, source);
    return rustc(build, root, edition, [...LISTING_FLAGS, `--emit=llvm-ir=${LISTING}`]);
  };
  build.write(DRIVER, driverSource);
  const usual = await link(editionsOf(build)[0], signature.name);
  if (usual.ok) return;

  // Sites that ask for `impl Solution` declare the type themselves.
  if (usual.log.includes('cannot find type `Solution`')) source = `${original}\nstruct Solution;`;
  const edition = await inAnyEdition(build, list);
  const callees = calleesIn(build.read(LISTING).toString(), signature.name);
  build.remove(LISTING);
  for (const callee of callees) if ((await link(edition, callee)).ok) return;
  const fault =
    callees.length > 0
      ? `The function ${signature.name} has the wrong signature, or is private to a module`
      : `There is no function called ${signature.name}`;
  throw new CompileError(`${fault}. Expected:\n${starter(signature)}`);
}
