import { expect, test } from 'vitest';
import { intake } from '../support/intake.ts';
import { centralHeaders, zip } from '../support/zip.ts';

async function claimingSize(size) {
  const bytes = await zip([['sum.c', 'x'.repeat(5000), { compress: true }]]);
  bytes.writeUInt32LE(size, centralHeaders(bytes)[0] + 24);
  return bytes;
}

test('a bad upload costs only its own student', async () => {
  let deep = await zip({ 'sum.c': '' });
  for (let depth = 0; depth < 4; depth++) deep = await zip({ 'more.zip': deep });
  const flipped = await zip({ 'sum/main.c': '', 'sum/util.c': 'intact' });
  flipped.write('broken', flipped.indexOf('intact'));
  const { judged, unmatched, missing } = await intake({
    'a/sum.c': '',
    'b.zip': 'not a zip',
    'c.zip': await claimingSize(300 * 2 ** 20),
    'd.zip': await claimingSize(10),
    'e.zip': deep,
    'f.zip': flipped,
  });
  expect(judged).toEqual(['a sum sum.c']);
  expect(unmatched.map(({ author, reason }) => `${author} ${reason}`)).toEqual(
    [
      /^b not a zip/,
      /^c .*limit of 256 MB/,
      /^d .*too many bytes/,
      /^e .*nested/,
      /^f .*checksum/,
      /^f .*may be part of it/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(missing.filter(({ problem }) => problem === 'sum')).toEqual([]);
  await expect(intake(Buffer.from('PK'))).rejects.toThrow(/class\.zip: not a zip file/);
});

test.for([(at) => `week/a/${at}.zip`, (at) => `a_1_${at}_${at}.zip`])(
  'one student’s many zip files leave room for the others',
  async (name) => {
    const [huge, honest] = [await claimingSize(255 * 2 ** 20), await zip({ 'sum.c': '' })];
    const uploads = Array.from({ length: 40 }, (_, at) => [name(at), huge]);
    const { judged, unmatched } = await intake([
      ...uploads,
      [name(0).replace('a_1', 'b_2').replace('a/', 'b/'), honest],
    ]);
    expect([judged.length, unmatched.filter(({ reason }) => reason.includes('limit of 1 GB')).length]).toEqual([1, 36]);
  },
);
