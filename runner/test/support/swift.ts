/** Where Swift is: on the PATH, or else in the Debian 13 root that `npm run toolchains` makes on Debian 12. */
import { existsSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findProgram } from '../../src/storage/search-path.ts';

const SWIFT_ROOT = '/opt/umpire/trixie';
const SYSTEM = ['bin', 'etc', 'lib', 'lib64', 'sbin', 'usr'];
const CHECKOUT = fileURLToPath(new URL('../../..', import.meta.url));

function mountsOf(root: string, folder: string, bind: string, wanted: (name: string) => boolean): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => wanted(name))
    .flatMap((entry) => {
      const path = join(root, folder, entry.name);
      return [...(entry.isSymbolicLink() ? ['--symlink', readlinkSync(path)] : [bind, path]), join(folder, entry.name)];
    });
}

/** The root's system folders, read-only, with everything else where it is on this machine. */
function intoSwiftRoot(bwrap: string): string[] {
  const ownFiles = [CHECKOUT, tmpdir(), process.env.UMPIRE_CORPUS].flatMap((path) =>
    path && existsSync(path) ? realpathSync(path) : [],
  );
  return [
    ...[bwrap, '--die-with-parent', '--proc', '/proc', '--dev', '/dev'],
    ...mountsOf('/', '/', '--bind', (name) => ![...SYSTEM, 'proc', 'dev'].includes(name)),
    ...mountsOf(SWIFT_ROOT, '/', '--ro-bind', (name) => SYSTEM.includes(name) && name !== 'usr'),
    // Leaving these two out makes room for a checkout or a Node that lies in them.
    ...mountsOf(SWIFT_ROOT, '/usr', '--ro-bind', (name) => name !== 'src' && name !== 'local'),
    ...ownFiles.filter((path) => path.startsWith('/usr/')).flatMap((path) => ['--bind', path, path]),
    ...(process.execPath.startsWith('/usr/local/') ? ['--ro-bind', process.execPath, process.execPath] : []),
    ...['--setenv', 'PATH', '/usr/bin:/bin', '--'],
  ];
}

const isNative = findProgram(['swiftc']) !== undefined;
const hasRoot = ['swiftc', 'node'].every((program) => existsSync(join(SWIFT_ROOT, 'usr/bin', program)));
const bwrap = !isNative && hasRoot ? findProgram(['bwrap']) : undefined;

/** Goes before a command that starts with this Node, so that it finds Swift. */
export const through: string[] = bwrap ? intoSwiftRoot(bwrap) : [];
export const available: boolean = isNative || bwrap !== undefined;
