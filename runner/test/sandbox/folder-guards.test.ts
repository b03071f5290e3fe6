import { chmodSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MB } from '../../src/model/limits.ts';
import { dataOf, storeContent } from '../../src/storage/content.ts';
import { readAll } from '../../src/storage/data.ts';
import { IS_ROOT } from '../support/ordinary-user.ts';
import { FIXTURES, folder, read } from '../support/umpire.ts';
import { mutated } from './attempts.ts';
import { openFolders } from './in-folder.ts';

const SOURCES = Object.fromEntries(
  ['in-folder.c', 'attempt.h'].map((name) => [name, read(FIXTURES, 'containment', name)]),
);
const LARGE = Buffer.alloc(3 * MB, 'x');
const [TOO_LARGE, TOO_MANY] = [
  'wrote more than the limit of 2 MB to files',
  'made more than 512 files and folders, or folders more than 100 deep',
];
const OVER_THE_LIMIT = {
  'one-big-file': TOO_LARGE,
  'several-files': TOO_LARGE,
  'left-at-the-end': TOO_LARGE,
  'sparse-files': TOO_LARGE,
  'unreadable-folder': TOO_LARGE,
  'deep-folder': TOO_LARGE,
  'many-empty-files': TOO_MANY,
  'too-deep': TOO_MANY,
};
const REMOVED = ['removed-files', 'removed-files-without-main-thread', 'mapped-files'];
const FORBIDDEN = ['fork', 'symbolic-link', 'hard-link', 'pipe', 'execute', 'execute-by-loader'];
const NO_CAPABILITIES = 'KEPT_CAPABILITIES=0';
/** Those that Docker leaves to root, without the one to trace other users' processes. */
const AS_IN_A_CONTAINER = 'KEPT_CAPABILITIES=0x1fb';

/** Opens an engine for a group of tests. `attempt` runs one action of in-folder.c in a fresh folder. */
function using(options) {
  const the = {
    async attempt(words, { files = {}, ...limits } = {}) {
      const working = the.folderFor(the.program, files);
      try {
        const { verdict, message, stdout } = await the.run(the.program, working, words, limits);
        return verdict === 'OK' ? stdout.trim() : `${verdict}: ${message}`;
      } finally {
        working.remove();
        expect(existsSync(working.dir)).toBe(false);
      }
    },
  };
  beforeAll(async () => {
    Object.assign(the, await openFolders(options));
    the.program = await the.build('c', SOURCES);
    the.large = dataOf(the.cache, storeContent(the.cache, LARGE));
  });
  afterAll(() => the.close());
  return the;
}

/** A private folder with one file, for a program to aim at. */
function outside() {
  return join(folder({ secret: 'answer' }), 'secret');
}

const SETTINGS = {
  'with no privilege': { env: mutated(NO_CAPABILITIES) },
  'with Landlock version 1': { env: { UMPIRE_MAX_LANDLOCK: '1' } },
  'as unprivileged users': { env: { ...mutated(AS_IN_A_CONTAINER), UMPIRE_MAX_LANDLOCK: '0' }, userFallback: true },
  'with the portable runner': { env: { UMPIRE_SUPERVISOR_FLAGS: '--no-such-flag' } },
};

for (const [title, options] of Object.entries(SETTINGS)) {
  describe.skipIf(options.userFallback && !IS_ROOT)(title, () => {
    const the = using(options);
    const isPortable = title.includes('portable');

    test('the setting is in force', () => {
      const last = isPortable ? undefined : options.userFallback ? 'unprivileged-user' : 'resource-limits';
      expect(the.sandbox.protections.at(-1)).toBe(last);
    });

    test.each(['fill-exactly', 'rewrite'])('%s is within the limit, whatever was laid there', async (action) => {
      const files = { small: 'x'.repeat(MB), large: the.large };
      expect(await the.attempt([action], { files })).toBe('done');
    });

    test.each(Object.entries(OVER_THE_LIMIT))('%s passes the limit', async (action, message) => {
      expect(await the.attempt([action])).toBe(`OLE: ${message}`);
    });

    test('no file grows far past the limit, even between two measurements', async () => {
      const working = the.folderFor(the.program);
      const { message } = await the.run(the.program, working, ['far-seek'], { outputBytes: MB });
      expect([message, working.read('a').length]).toEqual([TOO_LARGE, 0]);
      working.remove();
    });

    test('a solution keeps its large stack and its output limit', async () => {
      expect(await the.attempt(['recurse'])).toBe('done');
      expect(await the.attempt(['flood'], { outputBytes: MB / 2 })).toMatch(/^OLE: printed more than/);
    });

    test('a large file can be read and renamed, and the cache’s own is never changed', async () => {
      const files = { large: the.large };
      for (const action of ['read', 'take', 'remove'])
        expect(await the.attempt([action, 'large'], { files })).toBe('done');
      expect(await the.attempt(['spoil', 'large'], { files })).toBe(isPortable ? 'done' : 'refused');
      expect([readAll(the.large).equals(LARGE), statSync(the.large.path).mode & 0o222]).toEqual([true, 0]);
    });

    test('a large file is copied only if it is to be written, or the program could change it', async () => {
      const working = the.folderFor(the.program, { a: the.large, b: the.large }, { writes: ['b'] });
      const isShared = (name) => statSync(join(working.dir, name)).ino === statSync(the.large.path).ino;
      expect([isShared('a'), isShared('b')]).toEqual([!isPortable, false]);
      expect((await the.run(the.program, working, ['write', 'b'])).stdout).toBe('done\n');
      working.remove();
    });

    if (isPortable) return;

    test('a path too long to name is within the limit, and is removed', async () => {
      expect(await the.attempt(['long-path'])).toBe('done');
    });

    test.each(REMOVED)('%s count', async (action) => {
      expect(await the.attempt([action])).toBe(`OLE: ${TOO_LARGE}`);
    });

    test.each(FORBIDDEN)('%s is refused', async (action) => {
      expect(await the.attempt([action, outside()])).toBe('refused');
    });

    test.each(['write', 'spoil', 'take', 'remove'])('it cannot %s a file outside', async (action) => {
      const path = outside();
      const { mode } = statSync(path);
      expect([await the.attempt([action, path]), read(path), statSync(path).mode]).toEqual(['refused', 'answer', mode]);
    });

    test('it cannot write above its folder', async () => {
      expect(await the.attempt(['write', '../note'])).toBe('refused');
    });

    test('it cannot reach the folder of a parallel run, or of an earlier one', async () => {
      const other = the.folderFor(the.program, { mine: 'x' });
      const attempts = async () => [
        await the.attempt(['read', join(other.dir, 'mine')]),
        await the.attempt(['write', join(other.dir, 'new')]),
      ];
      const [, during] = await Promise.all([the.run(the.program, other, ['wait']), attempts()]);
      expect([...during, ...(await attempts()), readdirSync(other.dir)]).toEqual([
        ...Array(4).fill('refused'),
        ['mine'],
      ]);
      other.remove();
    });
  });
}

describe.each([
  ['measuring', [...Object.keys(OVER_THE_LIMIT), 'removed-files']],
  [`opening_folders -D${NO_CAPABILITIES}`, ['unreadable-folder']],
  ['mappings', ['mapped-files']],
  ['seccomp', ['fork', 'execute-by-loader']],
])('without %s', (guard, actions) => {
  const the = using({ env: mutated(`WITHOUT_${guard}`) });

  test('each attempt that it stops is done', async () => {
    const results = await Promise.all(actions.map((action) => the.attempt([action])));
    expect(results).toEqual(actions.map(() => 'done'));
  });
});

describe('without Landlock', () => {
  const the = using({ env: mutated('WITHOUT_landlock') });

  test.each(['read', 'write', 'take', 'remove'])('it can %s a file outside', async (action) => {
    expect(await the.attempt([action, outside()])).toBe('done');
  });
});

describe('with the sandbox off', () => {
  const the = using({ sandbox: 'off' });

  test.each(['hard-link', 'execute'])('%s is done', async (action) => {
    expect(await the.attempt([action])).toBe('done');
  });

  test.each(['symbolic-link', 'pipe'])('the judge does not open a %s', async (action) => {
    const secret = outside();
    const working = the.folderFor(the.program);
    expect((await the.run(the.program, working, [action, secret])).stdout).toBe('done\n');
    expect([working.read('out'), working.names()]).toEqual(['irregular', ['out']]);
    working.remove();
    expect(read(secret)).toBe('answer');
  });

  test('the judge follows no link to a folder, when it reads, lists or removes', async () => {
    const secret = outside();
    chmodSync(secret, 0o200);
    const working = the.folderFor(the.program);
    await the.run(the.program, working, ['symbolic-link', join(secret, '..')]);
    expect([working.read('out/secret'), working.names()]).toEqual(['irregular', ['out']]);
    working.remove();
    expect(statSync(secret).mode & 0o777).toBe(0o200);
  });
});

describe('under AddressSanitizer and UBSan', () => {
  const the = using({ env: { UMPIRE_SUPERVISOR_FLAGS: '-g -fsanitize=address,undefined -fno-sanitize-recover=all' } });

  test('the supervisor measures every kind of folder', async () => {
    for (const action of [...Object.keys(OVER_THE_LIMIT), ...REMOVED])
      expect(await the.attempt([action])).toMatch(/^OLE/);
  });

  test('a solution that may start processes hides no more in removed files and pipes', async () => {
    for (const action of ['removed-files-in-child', 'mapped-files'])
      expect(await the.attempt([action], { processes: true })).toBe(`OLE: ${TOO_LARGE}`);
    expect(await the.attempt(['descriptors'], { processes: true })).toBe('256 done');
  });
});
