import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { courseWithUsers, startServer } from '../../support/server.ts';

test('saved samples are shown as programs get them, in any encoding and of any length', async () => {
  const long = '가나다\r\n'.repeat(20_000);
  const { dir, teacher } = await courseWithUsers({
    'problems/hi/cases.yaml': `samples:
  - { input: { file: a.txt }, output: { file: b.txt } }
  - { input: { file: c.txt }, output: { file: d.txt } }`,
    'problems/hi/a.txt': iconv.encode('你好，世界\r\n', 'gbk'),
    'problems/hi/b.txt': iconv.encode('こんにちは\r\n', 'utf-16'),
    'problems/hi/c.txt': long,
    'problems/hi/d.txt': iconv.encode(long, 'cp949'),
  });
  const server = await startServer(dir);
  try {
    const start = expect.stringMatching(/^(가나다\n){200}\n… \(\d.* in all\)$/);
    expect((await server.call(teacher.token, 'GET', '/api/problems/hi')).json.samples).toEqual([
      { input: '你好，世界\n', output: 'こんにちは\n' },
      { input: start, output: start },
    ]);
  } finally {
    await server.stop();
  }
});
