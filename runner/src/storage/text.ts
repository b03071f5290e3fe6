import { isAscii, isUtf8 } from 'node:buffer';
import { requireInstalled } from './install.ts';

const UTF8_BOM = Buffer.from([0xef, 0xbb, 0xbf]);
const UTF8 = 'utf-8';
const LONGEST_WORD = 100;
const SAMPLE_BYTES = 100_000;
/** A word with the byte that ends it. The second byte of an East Asian character may be any of these. */
const WORD = /[@-\xff]+.?/gs;

/**
 * The encodings that Windows saves text in. The list is short, because each one added makes guesses on short files
 * worse.
 */
const FILE_ENCODINGS = [
  ...[UTF8, 'utf-16', 'utf-16-le', 'utf-16-be'],
  ...['windows-1250', 'windows-1252'],
  ...['cp932', 'cp949', 'gb18030'],
];

function iconv(): typeof import('iconv-lite') {
  return requireInstalled('iconv-lite');
}

function hasUtf8Mark(bytes: Buffer): boolean {
  return bytes[0] === UTF8_BOM[0] && bytes.subarray(0, 3).equals(UTF8_BOM);
}

function hasUtf16Mark(bytes: Buffer): boolean {
  return ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2));
}

/**
 * The detector reads only a file's start, and is misled by long runs of ASCII and by repeated words, which sources and
 * case files are full of. So it gets each word beyond ASCII once. UTF-16 and binary data go to it as they are.
 */
function sampleOf(bytes: Buffer): Buffer {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - LONGEST_WORD);
  const part = bytes.subarray(start, start + SAMPLE_BYTES);
  if (hasUtf16Mark(bytes) || part.some((byte) => byte < 9)) return bytes;
  const words = new Set(part.toString('latin1').match(WORD));
  return Buffer.from([...words].filter((word) => /\P{ASCII}/u.test(word)).join(''), 'latin1');
}

/**
 * The encoding, or undefined if the bytes are not text. UTF-16 without a byte-order mark can be valid UTF-8, but has
 * zero bytes.
 */
export function encodingOf(bytes: Buffer, among: string[] = FILE_ENCODINGS): string | undefined {
  if (hasUtf8Mark(bytes) || (isUtf8(bytes) && !bytes.includes(0))) return UTF8;
  const { detect }: typeof import('jschardet') = requireInstalled('jschardet');
  return detect(sampleOf(bytes), { detectEncodings: among }).encoding ?? undefined;
}

/** The same text in UTF-8, with no byte-order mark and with its own line ends. */
export function toUtf8(bytes: Buffer, encoding: string = encodingOf(bytes) ?? UTF8): Buffer {
  if (encoding !== UTF8) return Buffer.from(iconv().decode(bytes, encoding));
  return hasUtf8Mark(bytes) ? bytes.subarray(3) : bytes;
}

/** Reads text as editors save it, with any line ends. */
export function decodeText(bytes: Buffer): string {
  return toUtf8(bytes).toString().replace(/\r\n?/g, '\n');
}

/** As `decodeText`, or undefined if the bytes are not text. */
export function textIn(bytes: Buffer): string | undefined {
  const text = encodingOf(bytes) && decodeText(bytes);
  return text?.includes('\0') ? undefined : text;
}

/** Text in the encoding and line ends of the bytes that it replaces. */
export function encodeLike(original: Buffer, text: string): Buffer {
  const addBOM = hasUtf16Mark(original) || hasUtf8Mark(original);
  const encoding = encodingOf(original) ?? UTF8;
  const ended = toUtf8(original, encoding).includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
  // Plain UTF-16 is written with the low byte first.
  return iconv().encode(ended, addBOM && original[0] === 0xfe ? 'utf-16be' : encoding, { addBOM });
}

/** A case file as programs should get it: UTF-8 with LF. Binary data is left alone. */
export function normalizeCaseFile(bytes: Buffer): Buffer {
  const encoding = encodingOf(bytes);
  if (!encoding) return bytes;
  const text = toUtf8(bytes, encoding);
  // Almost any few bytes are valid UTF-16, and binary data must reach programs whole.
  const isUnmarkedNoise = bytes.includes(0) && !hasUtf16Mark(bytes) && !isAscii(text.subarray(0, 4));
  if (isUnmarkedNoise || text.includes(0)) return bytes;
  if (!text.includes(13)) return text;
  // Excel's "Macintosh" formats end lines with CR alone.
  if (!text.includes(10)) return Buffer.from(text.map((byte) => (byte === 13 ? 10 : byte)));
  const clean = Buffer.allocUnsafe(text.length);
  let size = 0;
  for (let at = 0; at < text.length; at++) if (text[at] !== 13 || text[at + 1] !== 10) clean[size++] = text[at];
  return clean.subarray(0, size);
}
