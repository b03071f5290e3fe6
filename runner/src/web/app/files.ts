/** Files to and from the user's computer. */

export function saveFile(name: string, blob: Blob): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves the answer to a call made with `parseAs: 'blob'`, under the name that the server gives it. */
export async function download(call: Promise<{ data?: Blob; response: Response }>): Promise<void> {
  const { data, response } = await call;
  const name = response.headers.get('content-disposition')?.split("''")[1] ?? 'download';
  saveFile(decodeURIComponent(name), data as Blob);
}

/** A file is sent as its bytes, because the server works out the encoding. */
export async function base64Of(file: Blob): Promise<string> {
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
}
