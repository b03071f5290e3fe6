/** The standard library, compiled once, so that a build is only the compiler and the linker. */
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { OUT, type Workshop } from '../language.ts';
import driverSource from './driver.go?raw';
import outlineSource from './outline.go?raw';
import stackSource from './stack.go?raw';

/** Since Go 1.20 nothing comes compiled, and the whole library takes minutes: the rest waits until it is imported. */
const COMMON_PACKAGES = `bufio bytes cmp container/heap container/list container/ring errors fmt go/parser io io/ioutil
  iter log maps math math/big math/bits math/cmplx math/rand math/rand/v2 os reflect regexp runtime/debug slices sort
  strconv strings sync sync/atomic time unicode/utf16 encoding/binary encoding/json`.split(/\s+/);

export const DRIVER_PACKAGE = 'umpire/driver';
export const STACK_PACKAGE = 'umpire/stack';
const OWN_PACKAGES = { [DRIVER_PACKAGE]: driverSource, [STACK_PACKAGE]: stackSource };
const IMPORT_CONFIG = `${OUT}/importcfg`;
const INDEX = 'index.json';

/** Without a home folder the tools keep no telemetry. Collecting garbage would be much of their short lives. */
const TOOL_ENV = { HOME: '', GOMAXPROCS: '1', GOGC: '800', GOMEMLIMIT: '1GiB' };

/** The compiled file of each import path. */
export type Archives = Map<string, string>;

export interface Library {
  archives: Archives;
  /** Every package of the standard library, compiled or not. */
  standard: string[];
  /** The program made of outline.go. */
  outliner: string;
}

function runTool(workshop: Workshop, tool: string, archives: Archives, words: string[]): Promise<string> {
  workshop.write(IMPORT_CONFIG, [...archives].map(([path, file]) => `packagefile ${path}=${file}\n`).join(''));
  return workshop.run([workshop.toolchain.facts[tool], '-importcfg', IMPORT_CONFIG, ...words], { env: TOOL_ENV });
}

/** Compiles a package and adds it to `archives`. */
export async function compile(workshop: Workshop, archives: Archives, path: string, files: string[]): Promise<void> {
  const archive = `${OUT}/${archives.size}.a`;
  const options = ['-p', path, '-trimpath', workshop.dir, '-dwarf=false', '-pack', '-o', archive, ...workshop.flags];
  await runTool(workshop, 'compile', archives, [...options, ...files]);
  archives.set(path, archive);
}

export async function linkMain(workshop: Workshop, archives: Archives, executable: string): Promise<void> {
  await runTool(workshop, 'link', archives, ['-s', '-w', '-o', executable, archives.get('main') as string]);
}

async function makeLibrary(workshop: Workshop, whole: boolean): Promise<void> {
  const { go, root } = workshop.toolchain.facts;
  const env = {
    ...TOOL_ENV,
    GOROOT: root,
    GOCACHE: join(workshop.dir, 'cache'),
    GOTOOLCHAIN: 'local',
    CGO_ENABLED: '0',
    GOMAXPROCS: '2',
  };
  const list = async (words: string[]): Promise<string[]> => {
    // A log is cut short, and has warnings mixed in.
    await workshop.run(['/bin/sh', '-c', '"$@" > listing', 'sh', go, 'list', ...words], { env });
    return workshop.read('listing').toString().replaceAll(`${workshop.dir}/`, '').split('\n').filter(Boolean);
  };

  const standard = await list(['std']);
  const wanted = standard.filter((path) => whole || COMMON_PACKAGES.includes(path));
  const format = '{{if .Export}}{{.ImportPath}}={{.Export}}{{end}}';
  const listed = await list(['-export', '-deps', '-f', format, ...wanted]);
  const archives: Archives = new Map(listed.map((line) => line.split(/=(.*)/, 2) as [string, string]));
  for (const [path, source] of Object.entries(OWN_PACKAGES)) {
    const file = `${path.replace('/', '-')}.go`;
    workshop.write(file, source);
    await compile(workshop, archives, path, [file]);
  }
  workshop.write(INDEX, JSON.stringify({ standard, archives: [...archives] }));

  workshop.write('outline.go', outlineSource);
  await compile(workshop, archives, 'main', ['outline.go']);
  await linkMain(workshop, archives, 'outline');
}

export async function openLibrary(workshop: Workshop, whole: boolean): Promise<Library> {
  const inputs = [whole, COMMON_PACKAGES, OWN_PACKAGES, outlineSource];
  const dir = await workshop.shared(inputs, (shared) => makeLibrary(shared, whole));
  const index: { standard: string[]; archives: [string, string][] } = JSON.parse(
    readFileSync(join(dir, INDEX), 'utf8'),
  );
  return {
    archives: new Map(index.archives.map(([path, file]) => [path, resolve(dir, file)])),
    standard: index.standard,
    outliner: join(dir, 'outline'),
  };
}
