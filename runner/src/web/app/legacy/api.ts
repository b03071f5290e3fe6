export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

async function request(method: string, path: string, body?: unknown): Promise<Response> {
  const headers = { 'x-umpire': '1', ...(body === undefined ? {} : { 'content-type': 'application/json' }) };
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new ApiError(0, 'the server cannot be reached');
  });
  if (response.ok) return response;
  throw new ApiError(
    response.status,
    (await response.json().catch(() => ({}))).error ?? `the server answered ${response.status}`,
  );
}

export async function api<T>(method: string, path: string, body?: unknown): Promise<T> {
  return (await request(method, path, body)).json();
}

export function saveFile(name: string, blob: Blob): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function download(name: string, path: string, body?: unknown): Promise<void> {
  saveFile(name, await (await request(body === undefined ? 'GET' : 'POST', path, body)).blob());
}

/** A file is sent as its bytes, because the server works out the encoding. */
export async function base64Of(file: Blob): Promise<string> {
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
}
