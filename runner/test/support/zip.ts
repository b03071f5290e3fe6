import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';

/** A zip file's bytes. A name may be raw bytes, or one that no honest archiver would write. */
export async function zip(files) {
  const archive = new yazl.ZipFile();
  for (const [name, data, options] of Array.isArray(files) ? files : Object.entries(files)) {
    const raw = Buffer.from(name);
    archive.addBuffer(Buffer.from(data), 'x'.repeat(raw.length), { compress: false, ...options });
    archive.entries.at(-1).utf8FileName = raw;
  }
  archive.end();
  const bytes = await buffer(archive.outputStream);
  // Like most archivers, it does not flag its names as UTF-8.
  for (const at of centralHeaders(bytes)) bytes[at + 9] &= ~8;
  return bytes;
}

export function centralHeaders(bytes) {
  const end = bytes.length - 22;
  const offsets = [];
  for (let at = bytes.readUInt32LE(end + 16); at < end; ) {
    offsets.push(at);
    at += 46 + bytes.readUInt16LE(at + 28) + bytes.readUInt16LE(at + 30) + bytes.readUInt16LE(at + 32);
  }
  return offsets;
}
