import { setTimeout as sleep } from 'node:timers/promises';
import type { SubmissionView } from '../src/server/routes/submission-shapes.ts';

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export class Client {
  private readonly url: string;
  private cookie = '';

  constructor(url: string) {
    this.url = url;
  }

  async call<T>(path: string, body?: unknown): Promise<T> {
    const response = await this.send(path, body);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }

  /** The answer is not kept. This tells its size, how often a text is in it, and how it ends. */
  async download(path: string, text: string): Promise<{ bytes: number; count: number; end: string }> {
    const response = await this.send(path);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    let [bytes, count, end] = [0, 0, ''];
    for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
      const part = Buffer.from(chunk).toString('latin1');
      bytes += chunk.length;
      count += (end.slice(1 - text.length) + part).split(text).length - 1;
      end = (end + part).slice(-100);
    }
    return { bytes, count, end };
  }

  async send(path: string, body?: unknown): Promise<Response> {
    const headers = { cookie: this.cookie, 'x-umpire': '1', ...(body ? { 'content-type': 'application/json' } : {}) };
    const response = await fetch(`${this.url}/api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers,
      body: JSON.stringify(body),
    });
    this.cookie = response.headers.get('set-cookie')?.split(';')[0] ?? this.cookie;
    return response;
  }

  /** Follows it case by case, as the page does. */
  async submit(source: string, pauseMs: number): Promise<SubmissionView> {
    const { id } = await this.call<{ id: number }>('submissions', { problem: 'sum', language: 'c', source });
    for (let seen = -2; ; await sleep(pauseMs)) {
      const view = await this.call<SubmissionView>(`submissions/${id}?seen=${seen}`);
      if (view.result) return view;
      seen = view.progress?.cases.length ?? -1;
    }
  }
}
