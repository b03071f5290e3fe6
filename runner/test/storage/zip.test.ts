import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Quota, unpackZip, ZipError } from '../../src/storage/zip.ts';
import { folder, read } from '../support/umpire.ts';
import { zip } from '../support/zip.ts';

const roomy = () => new Quota({ bytes: 1e6, files: 100 });

test('nothing is written outside the folder, and no link is made', async () => {
  const dir = folder();
  const entries = [
    ['../out', ''],
    ['a\\..\\..\\out', ''],
    [join(dir, 'out'), ''],
    ['link', '..', { mode: 0o120777 }],
    ['link/in', ''],
    ['ok', '1'],
    ['ok', '2'],
  ];
  const source = folder({ 'a.zip': await zip(entries) });
  const { refused } = await unpackZip(join(source, 'a.zip'), join(dir, 'into'), roomy());
  expect(readdirSync(dir, { recursive: true }).sort()).toEqual(['into', 'into/link', 'into/link/in', 'into/ok']);
  expect(refused.map(({ reason }) => /leads out|link|two entries/.exec(reason)?.[0])).toEqual([
    'leads out',
    'leads out',
    'leads out',
    'link',
    'two entries',
  ]);
});

test('an archive over its quota is refused before anything is written', async () => {
  const source = folder({ 'a.zip': await zip({ a: '123', 'b/c': '456' }) });
  for (const limits of [
    { bytes: 5, files: 9 },
    { bytes: 9, files: 2 },
  ]) {
    const into = folder();
    await expect(unpackZip(join(source, 'a.zip'), into, new Quota(limits))).rejects.toThrow(/limit/);
    expect(readdirSync(into)).toEqual([]);
  }
});

test('whatever byte is damaged, an archive is unpacked or refused', async () => {
  const good = await zip([
    ['a/sum.c', 'x'.repeat(99), { compress: true }],
    ['b.c', 'y'],
  ]);
  const seen = new Set();
  const damage = fc.asyncProperty(fc.nat(good.length - 1), fc.nat(255), async (at, byte) => {
    const bytes = Buffer.from(good).fill(byte, at, at + 1);
    const into = folder();
    const outcome = await unpackZip(join(folder({ z: bytes }), 'z'), into, roomy()).catch((error) => error);
    if (outcome instanceof ZipError) return void seen.add('refused whole');
    if (outcome instanceof Error) throw outcome;
    seen.add(outcome.refused.length > 0 ? 'refused in part' : 'unpacked');
    // Damage may change a name, but a file that is written has the content that was packed.
    for (const parts of outcome.files) expect(read(into, ...parts)).toMatch(/^(x{99}|y)$/);
  });
  await fc.assert(damage, { seed: 1, numRuns: 200 });
  expect([...seen].sort()).toEqual(['refused in part', 'refused whole', 'unpacked']);
});
