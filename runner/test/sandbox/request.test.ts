import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { makeRandom, seededSource } from '../../src/modules/random.ts';
import { LOG, MERGED, OUTPUT } from '../../src/sandbox/launch.ts';
import { encodeRequest } from '../../src/sandbox/protocol.ts';
import { FIXTURES, folder, ROOT, write } from '../support/umpire.ts';

const PROGRAM = '/bin/true';

function framed(body) {
  const length = Buffer.alloc(4);
  length.writeUInt32LE(body.length);
  return Buffer.concat([length, body]);
}

/** A frame's fields as far as they can be told apart, and whether they fill it exactly. */
function fieldsOf(frame) {
  const end = frame.length < 4 ? 4 : 4 + frame.readUInt32LE();
  const fields = [];
  let at = 4;
  while (at + 5 < Math.min(end, frame.length)) {
    const next = at + 6 + frame.readUInt32LE(at + 1);
    if (frame[next - 1] !== 0) break;
    fields.push({
      bytes: frame.subarray(at, next),
      tag: frame.toString('latin1', at, at + 1),
      value: frame.toString('latin1', at + 5, next - 1),
    });
    at = next;
  }
  return { fields, exact: at === end && fields.length > 0 };
}

/** The format as protocol.ts describes it, written a second time. */
function isWellFormed(frame) {
  const { fields, exact } = fieldsOf(frame);
  const tags = fields.map(({ tag }) => tag).join('');
  const isProgram = (own) => /a/.test(own) && /d/.test(own) && [3, 4].includes(own.replace(/[a-z]/g, '').length);
  const hasNumbers = ({ value }) => {
    const numbers = (value.match(/\s*[-+]?\d+/gy) ?? []).slice(0, 19).map(Number);
    return numbers.length === 19 && numbers.every((n) => n >= 0 && n <= 2 ** 44);
  };
  return (
    exact &&
    /^(P[aedrlwNFIWOLMC]*){1,2}$/.test(tags) &&
    tags.split('P').slice(1).every(isProgram) &&
    fields.filter(({ tag }) => tag === 'P').every(hasNumbers)
  );
}

test('the supervisor’s parser takes exactly the well-formed frames, clean under the sanitizers', async () => {
  const dir = folder();
  const launch = {
    argv: [PROGRAM],
    env: { HOME: dir },
    cwd: dir,
    limits: { cpuMs: 100, wallMs: 1200, memoryKb: 65536, outputBytes: 1000, tasks: 1 },
    streams: [{ kind: 'input', data: Buffer.from('1\0 2') }, OUTPUT, LOG, MERGED],
    policy: { read: [dir], list: [dir], socketPairs: false },
    processes: false,
    writable: { dir, maxBytes: 1000 },
  };
  const whole = [[launch], [launch, launch]].map((all) =>
    encodeRequest(all, { landlock: 1, seccomp: true }, join(dir, 'out')),
  );
  const truncated = whole.flatMap((frame) =>
    [...frame.keys()].flatMap((size) => [frame.subarray(0, size), framed(frame.subarray(4, size))]),
  );

  const random = makeRandom(seededSource(1));
  const mutated = random.array(4000, () => {
    const pieces = fieldsOf(random.pick(whole)).fields.map(({ bytes }) => Buffer.from(bytes));
    for (let left = random.int(1, 3); left > 0; left--) {
      const at = random.int(0, pieces.length - 1);
      const piece = pieces[at];
      random.pick([
        () => pieces.splice(at, 1),
        () => pieces.splice(at, 0, Buffer.from(random.pick(pieces))),
        () => piece.write(random.pick('PaedrlwNFIWOLMCx\0'), 0),
        () => piece.writeUInt32LE(random.pick([0, piece.length - 7, piece.length - 5, 2 ** 31, -5, -1]) >>> 0, 1),
        () => piece.writeUInt8(random.int(0, 127), random.int(0, 99_999) % piece.length),
      ])();
    }
    return framed(Buffer.concat(pieces));
  });
  const ownPaths = [dir, join(dir, 'out-0-1'), join(dir, 'out-1-1')];
  const isHarmless = ({ tag, value }) =>
    tag === 'a' ? value === PROGRAM : !'OWw'.includes(tag) || ownPaths.includes(value);
  const tooLong = Buffer.from([255, 255, 255, 255]);
  const frames = [...whole, tooLong, ...truncated, ...mutated].filter((frame) =>
    fieldsOf(frame).fields.every(isHarmless),
  );
  write(dir, { frames: Buffer.concat(frames.map(framed)) });

  const sanitizers = ['-g', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'];
  const sources = ['-I', join(ROOT, 'runner/src/sandbox/supervisor'), join(FIXTURES, 'containment/parse-frames.c')];
  await execa('gcc', [...sanitizers, ...sources, '-o', 'parse'], { cwd: dir });
  const { stdout, stderr, exitCode } = await execa('./parse', ['frames'], { cwd: dir, reject: false });
  expect([exitCode, stderr.replaceAll(/the supervisor got a malformed request\n?/g, '')]).toEqual([0, '']);
  const misread = frames.filter((frame, at) => stdout[at] !== String(Number(isWellFormed(frame))));
  expect(misread.slice(0, 3).map((frame) => frame.toString('latin1'))).toEqual([]);
  expect(Math.min(stdout.split('0').length, stdout.split('1').length)).toBeGreaterThan(300);
});
