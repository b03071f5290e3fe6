// Fails if a source imports from a later layer, or if imports form a cycle.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { root } from './sources.js';

/** The folders of runner/src. Each may import only from itself and from those before it. */
const LAYERS = [
  'model',
  'storage',
  'marks',
  'sandbox',
  'languages',
  'sources',
  'syntax',
  'similarity',
  'hints',
  'modules',
  'programs',
  'checkers',
  'kinds',
  'host',
  'problems',
  'submissions',
  'cases',
  'judge',
  'authoring',
  'reporters',
  'web',
  'queue',
  'server',
  'workspace',
  'library',
  'cli',
];

const source = process.argv[2] ?? join(root, 'runner/src');
const IMPORT = /^(?:import |(?:import|export) (type )?[^;]*?from )'(\.[^'?]+)'|\bimport\('(\.[^']+)'\)/gm;

/** @param {string} file @returns {number} */
function layerOf(file) {
  return file.includes('/') ? LAYERS.indexOf(file.split('/')[0]) : LAYERS.length;
}

const files = readdirSync(source, { recursive: true, encoding: 'utf8' }).filter((name) => /\.tsx?$/.test(name));
const faults = files.filter((file) => layerOf(file) < 0).map((file) => `${file}: its folder is in no layer`);
/** What each file needs in order to load. Types and `import()` are not among that. @type {Map<string, string[]>} */
const needs = new Map();
for (const file of files) {
  needs.set(file, []);
  for (const [, isType, path, later] of readFileSync(join(source, file), 'utf8').matchAll(IMPORT)) {
    const target = relative(source, join(source, dirname(file), path ?? later));
    if (layerOf(target) > layerOf(file)) faults.push(`${file} imports ${target}, which is in a later layer`);
    if (path && !isType) needs.get(file)?.push(target);
  }
}

/** @type {Set<string>} */
const checked = new Set();
/** @param {string} file @param {string[]} importers @returns {void} */
function findCycles(file, importers) {
  if (importers.includes(file))
    faults.push(`a cycle: ${[...importers.slice(importers.indexOf(file)), file].join(' > ')}`);
  else if (!checked.has(file)) for (const target of needs.get(file) ?? []) findCycles(target, [...importers, file]);
  checked.add(file);
}
for (const file of files) findCycles(file, []);

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
