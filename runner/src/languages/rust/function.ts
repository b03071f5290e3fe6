/** Builds a function solution. The driver joins the author's crate, so that it can call what is private. */
import { dirname, relative } from 'node:path';
import { nodesUsedBy, type Signature } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import { C_STRING_OR_COMMENT } from '../conventions.ts';
import { type Attempt, type Build, OUT } from '../language.ts';
import { listedCalls, usualCall } from './call.ts';
import driverSource from './driver.rs?raw';
import { declares, preludeFor } from './implicit.ts';
import { nodeImplementation } from './nodes.ts';
import { editionsOf, inAnyEdition, linkProgram, rustc } from './rustc.ts';
import { starter } from './starter.ts';

const LISTING = `${OUT}/listing.ll`;

/** Makes the compiler list every function, used or not, under its full path. */
const LISTING_FLAGS = [
  '--crate-type=lib',
  '-Clink-dead-code',
  '-Csymbol-mangling-version=v0',
  '-Cno-prepopulate-passes',
];

function codeIn(build: Build, file: string): string {
  return build.read(file).toString().replace(C_STRING_OR_COMMENT, ' ');
}

/** Writes a module, and gives the item that adds it to the crate. */
function moduleOf(build: Build, root: string, name: string, text: string): string {
  build.write(`${OUT}/${name}.rs`, text);
  return `#[path = ${JSON.stringify(relative(dirname(root), `${OUT}/${name}.rs`))}] mod umpire_${name};`;
}

/** A type that another file declares may not be imported into the root. */
function pathOf(build: Build, root: string, type: string): string {
  const home = [root, ...build.sources].find((file) => declares(codeIn(build, file), type)) ?? root;
  const modules = relative(dirname(root), home).replace(/(\/mod)?\.rs$/i, '');
  const isImported = new RegExp(`\\buse\\b[^;]*\\b${type}\\b`).test(codeIn(build, root));
  return home === root || isImported ? type : `${modules.replaceAll('/', '::')}::${type}`;
}

function entryPoint(edition: string, signature: Signature, calls: string): string {
  const exported = Number(edition) >= 2024 ? 'unsafe(export_name = "main")' : 'export_name = "main"';
  return `#[${exported}] extern "C" fn umpire_main() -> i32 {
    umpire_driver::run(${JSON.stringify(starter(signature))}, |umpire_call| {
        ${calls}
        umpire_call.finish()
    })
}
`;
}

function faultOf({ name, methods }: Signature, isListed: boolean): string {
  if (methods) return `There is no type ${name} with this constructor and these methods`;
  return isListed
    ? `The function ${name} has the wrong signature, or is private to a module`
    : `There is no function called ${name}`;
}

export async function buildFunction(build: Build, root: string, signature: Signature): Promise<void> {
  const code = build.sources.map((file) => codeIn(build, file)).join('\n');
  const nodes = nodesUsedBy(signature);
  const prelude = preludeFor(`${code} ${nodes.join(' ')}`);
  const imports = prelude && `\n${moduleOf(build, root, 'prelude', prelude)} use self::umpire_prelude::*;`;
  const original = build
    .read(root)
    .toString()
    .replace(/^#!\/.*/, '');
  const source = original + imports;
  const driver = [
    moduleOf(build, root, 'driver', driverSource),
    ...nodes.map((name) => nodeImplementation(name, pathOf(build, root, name), code)),
  ].join('\n');
  const link = (edition: string, calls: string): Promise<Attempt> => {
    // The attribute shares the first line, so that every line keeps its number.
    build.write(root, `#![no_main] ${source}\n${driver}\n${entryPoint(edition, signature, calls)}`);
    return linkProgram(build, root, edition, ['--force-warn=unsafe_code']);
  };
  const list = async (edition: string, text = source): Promise<Attempt> => {
    build.write(root, text);
    const attempt = await rustc(build, root, edition, [...LISTING_FLAGS, `--emit=llvm-ir=${LISTING}`]);
    // An unclosed brace is reported at the end of the file, which must then be the author's.
    return text !== original && attempt.log.includes('mod umpire_prelude;') ? list(edition, original) : attempt;
  };
  if ((await link(editionsOf(build)[0], usualCall(signature, code))).ok) return;

  const edition = await inAnyEdition(build, list);
  const candidates = listedCalls(signature, code, build.read(LISTING).toString());
  build.remove(LISTING);
  for (const calls of candidates) if ((await link(edition, calls)).ok) return;
  throw new CompileError(`${faultOf(signature, candidates.length > 0)}. Expected:\n${starter(signature)}`);
}
