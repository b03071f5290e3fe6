/** The standard library, compiled once, so that a build is only the compiler and the linker. */
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type BuildContext, OUT } from '../language.ts';
import { outputOf } from '../steps.ts';
import driverSource from './driver.go?raw';
import nodesSource from './nodes.go?raw';
import outlineSource from './outline.go?raw';
import stackSource from './stack.go?raw';

/** Since Go 1.20 nothing comes compiled, and all of it takes minutes: any other package waits until it is imported. */
const COMMON_PACKAGES = `bufio bytes cmp container/heap container/list container/ring errors fmt go/parser io io/ioutil
  iter log maps math math/big math/bits math/cmplx math/rand math/rand/v2 os reflect regexp runtime/debug slices sort
  strconv strings sync sync/atomic time unicode/utf16 encoding/binary encoding/json`.split(/\s+/);

export const DRIVER_PACKAGE = 'umpire/driver';
export const STACK_PACKAGE = 'umpire/stack';
const OWN_PACKAGES = { [DRIVER_PACKAGE]: [driverSource, nodesSource], [STACK_PACKAGE]: [stackSource] };
const IMPORT_CONFIG = `${OUT}/importcfg`;
const LIBRARY_INPUTS = [COMMON_PACKAGES, OWN_PACKAGES, outlineSource];
const GO_CACHE = 'cache';
const ARCHIVES = 'archives.json';
const INDEX = 'index.json';

/** Without a home folder the tools keep no telemetry. Collecting garbage would be much of their short lives. */
const TOOL_ENV = { HOME: '', GOMAXPROCS: '1', GOGC: '800', GOMEMLIMIT: '1GiB' };

/** The compiled file of each import path. */
export type Archives = Map<string, string>;

export interface Library {
  dir: string;
  /** Of the common packages and our own. */
  archives: Archives;
  /** Every public package of the standard library, compiled or not. */
  standard: string[];
  /** The files of the go command's cache. */
  cached: string[];
  /** The program made of outline.go. */
  outliner: string;
}

function runTool(context: BuildContext, tool: string, archives: Archives, words: string[]): Promise<string> {
  context.write(IMPORT_CONFIG, [...archives].map(([path, file]) => `packagefile ${path}=${file}\n`).join(''));
  return context.run([context.toolchain.facts[tool], '-importcfg', IMPORT_CONFIG, ...words], { env: TOOL_ENV });
}

/** Compiles a package and adds it to `archives`. */
export async function compile(context: BuildContext, archives: Archives, path: string, files: string[]): Promise<void> {
  const archive = `${OUT}/${archives.size}.a`;
  const options = ['-p', path, '-trimpath', context.dir, '-dwarf=false', '-pack', '-o', archive, ...context.flags];
  await runTool(context, 'compile', archives, [...options, ...files]);
  archives.set(path, archive);
}

export async function linkMain(context: BuildContext, archives: Archives, executable: string): Promise<void> {
  await runTool(context, 'link', archives, ['-s', '-w', '-o', executable, archives.get('main') as string]);
}

async function goList(context: BuildContext, words: string[]): Promise<string[]> {
  const { go, root } = context.toolchain.facts;
  const env = {
    ...TOOL_ENV,
    GOROOT: root,
    GOCACHE: join(context.dir, GO_CACHE),
    GOTOOLCHAIN: 'local',
    CGO_ENABLED: '0',
    GOMAXPROCS: '2',
  };
  const listing = await outputOf(context, [go, 'list', ...words], { env });
  return listing.replaceAll(`${context.dir}/`, '').split('\n').filter(Boolean);
}

/** Compiles these packages of the standard library, and all that they import. */
async function compileStandard(context: BuildContext, paths: string[]): Promise<Archives> {
  const format = '{{if .Export}}{{.ImportPath}}={{.Export}}{{end}}';
  const listed = await goList(context, ['-export', '-deps', '-f', format, ...paths]);
  return new Map(listed.map((line) => line.split(/=(.*)/, 2) as [string, string]));
}

async function makeLibrary(context: BuildContext): Promise<void> {
  const standard = (await goList(context, ['std'])).filter((path) => !/\b(internal|vendor|unsafe)\b/.test(path));
  const common = standard.filter((path) => COMMON_PACKAGES.includes(path));
  const archives = await compileStandard(context, common);
  for (const [path, sources] of Object.entries(OWN_PACKAGES)) {
    const files = sources.map((_, index) => `${path.replace('/', '-')}-${index}.go`);
    for (const [index, file] of files.entries()) context.write(file, sources[index]);
    await compile(context, archives, path, files);
  }
  context.write(ARCHIVES, JSON.stringify([...archives]));
  context.write(INDEX, JSON.stringify({ standard, cached: context.list(GO_CACHE) }));

  context.write('outline.go', outlineSource);
  await compile(context, archives, 'main', ['outline.go']);
  await linkMain(context, archives, 'outline');
}

function archivesIn(dir: string): Archives {
  const entries: [string, string][] = JSON.parse(readFileSync(join(dir, ARCHIVES), 'utf8'));
  return new Map(entries.map(([path, file]) => [path, resolve(dir, file)]));
}

export async function openLibrary(context: BuildContext): Promise<Library> {
  const dir = await context.shared(LIBRARY_INPUTS, makeLibrary);
  const index: Pick<Library, 'standard' | 'cached'> = JSON.parse(readFileSync(join(dir, INDEX), 'utf8'));
  return { ...index, dir, archives: archivesIn(dir), outliner: join(dir, 'outline') };
}

/** The archives that one more package of the standard library adds to the common ones. */
export async function openUncommon(context: BuildContext, library: Library, path: string): Promise<Archives> {
  const make = async (shared: BuildContext): Promise<void> => {
    // The go command must be able to write to its cache, so it borrows a copy.
    for (const file of library.cached) shared.write(file, readFileSync(join(library.dir, file)));
    const added = [...(await compileStandard(shared, [path]))].filter(([known]) => !library.archives.has(known));
    const kept = new Set(added.map(([, file]) => file));
    for (const file of shared.list(GO_CACHE)) if (!kept.has(file)) shared.remove(file);
    shared.write(ARCHIVES, JSON.stringify(added));
  };
  return archivesIn(await context.shared([LIBRARY_INPUTS, path], make));
}
