/** Turns what the sanitizers and runtime.c print into one sentence about the student's own line. */
import { relative, resolve } from 'node:path';
import type { SanitizerFinding } from '../../language.ts';

/** The files that a message may name. Any other is a library's, a driver's or a hidden case's. */
export interface Places {
  /** Where they were compiled. */
  dir: string;
  own: string[];
  provided: string[];
}

const START = '\n==sanitizer report==\n';
const PREAMBLE = /AddressSanitizer:DEADLYSIGNAL\n|==\d+==WARNING: .*\n|={65}\n$/g;
/** A heading, and a frame on each line after it. */
const TRACE = /^([^@\n].*)\n((?:@0x[\da-f]+\n)+)/gm;
const FAILED_ASSERTION = /^\/\S*\/c\+\+\/.*Assertion '(.*)' failed\.\n$/m;
const OUT_OF_MEMORY = /^(out.of.memory|allocator is out|allocation-size-too-big|requested allocation size)/;
const NULL_PAGE = 4096;

/** What happened, and what is said after the place. */
type Parts = [what: string, detail?: string];

/** Each gives ` at FILE:LINE`, or nothing. */
interface Sites {
  freed: string;
  allocated: string;
}

const counted = (count: string, noun: string): string => `${count} ${noun}${count === '1' ? '' : 's'}`;

const UNDEFINED_KINDS: [RegExp, string][] = [
  [/^null-pointer|^nullptr-|^invalid-null/, 'null pointer use'],
  [/^out-of-bounds/, 'index out of bounds'],
  [/^signed-integer-overflow/, 'signed integer overflow'],
  [/^invalid-shift/, 'invalid shift'],
  [/divide-by-zero/, 'division by zero'],
];

function undefinedBehaviour(kind: string, message: string): Parts {
  // The address sanitizer fills new blocks with this byte.
  if (/0x(be){8}/.test(message)) return ['use of an uninitialised pointer'];
  if (kind === 'misaligned-pointer-use') return ['invalid memory access', 'the pointer is wild or misaligned'];
  const what = UNDEFINED_KINDS.find(([pattern]) => pattern.test(kind))?.[1] ?? 'undefined behaviour';
  const detail = message.replace(/ 0x[\da-f]+/g, '').replace(/^./, (first) => first.toLowerCase());
  return detail === what ? [what] : [what, detail.replace(`${what}: `, '')];
}

function overflow(report: string, access: string, { allocated }: Sites): string {
  const block = /is located \d+ bytes (to the left|before)?.*?(\d+)-byte region/.exec(report);
  if (block)
    return `${access} ${block[1] ? 'before the start' : 'past the end'} of a block of ${counted(block[2], 'byte')}${
      allocated && ` allocated${allocated}`
    }`;
  const name = variableIn(report);
  return name ? `${access} outside ${name}` : access;
}

function variableIn(report: string): string | undefined {
  // The globals on both sides of the address are listed, and the nearer one was meant.
  const globals = [...report.matchAll(/is located (\d+) bytes .* global variable ('\w+')/g)];
  return /('\w+').*<== Memory access/.exec(report)?.[1] ?? globals.sort((a, b) => Number(a[1]) - Number(b[1]))[0]?.[2];
}

function aborted(before: string): Parts {
  const condition = FAILED_ASSERTION.exec(before)?.[1];
  if (!condition) return ['abort', 'an assertion failed, an exception was not caught, or abort was called'];
  if (/<=? .*size\(\)/.test(condition)) return ['index out of bounds', 'the container has no such element'];
  if (/empty\(\)/.test(condition)) return ['use of an empty container', 'it has no element to read or remove'];
  return ['misuse of the standard library', `it requires ${condition}`];
}

function addressError(title: string, report: string, before: string, sites: Sites): Parts {
  const [kind] = title.split(/[ :]/);
  const [, verb, size] = /^(READ|WRITE) of size (\d+)/m.exec(report) ?? [];
  const access = verb ? `a ${verb.toLowerCase()} of ${counted(size, 'byte')}` : 'an access';
  const area = /(heap|stack|global)-buffer-(over|under)flow/.exec(kind)?.[1];
  if (area) return [`${area} buffer overflow`, overflow(report, access, sites)];
  if (kind.endsWith('param-overlap')) return ['overlapping copy', `the two ranges of ${kind.split('-')[0]} overlap`];
  if (title.startsWith('attempting double-free')) return ['double free', `the block was already freed${sites.freed}`];
  if (title.startsWith('attempting free'))
    return ['invalid free', 'the pointer is not the start of an allocated block'];
  switch (kind) {
    case 'heap-use-after-free':
      return ['use after free', `${access} in a block that was freed${sites.freed}`];
    case 'stack-use-after-scope':
      return ['use after scope', `${access} in ${variableIn(report) ?? 'a variable'}, whose scope has ended`];
    case 'alloc-dealloc-mismatch': {
      const [, made, released] = /\((.*) vs (.*)\)/.exec(title.replace(/operator | (?=\[)/g, '')) ?? [];
      return ['mismatched deallocation', `a block from ${made}${sites.allocated} was released with ${released}`];
    }
    case 'new-delete-type-mismatch':
      return [
        'mismatched deallocation',
        `an object from new${sites.allocated} was deleted as another type, as when a base class has no virtual destructor`,
      ];
    case 'stack-overflow':
      return ['stack overflow', 'the recursion is too deep, or the local variables are too large'];
    case 'SEGV':
    case 'BUS': {
      // Of a general protection fault the kernel gives no address.
      const address = /high value/.test(report) ? undefined : /address (0x[\da-f]+)/.exec(title)?.[1];
      return [Number(address) < NULL_PAGE ? 'null pointer use' : 'invalid memory access'];
    }
    case 'FPE':
      return ['arithmetic error', 'a division by zero, or one that overflows'];
    case 'ABRT':
      return aborted(before);
    case 'ILL':
      return ['trap', 'a runtime check failed'];
    case 'negative-size-param':
      return ['invalid memory access', 'a function was given a negative size'];
    default:
      return ['invalid memory access', kind === 'unknown-crash' ? undefined : kind.replaceAll('-', ' ')];
  }
}

interface Line {
  file: string;
  line: string;
}

/** By address, innermost first where functions were inlined. */
function linesIn(listing: string, dir: string): Map<bigint, Line[]> {
  const entries = listing.split(/^(?=0x[\da-f]+$)/m).map((entry) => entry.split('\n'));
  return new Map(
    entries.map(([address, ...rows]) => [
      BigInt(address),
      rows.flatMap((row) => {
        const [, path, line] = /^(.*):([1-9]\d*)( \(discriminator \d+\))?$/.exec(row) ?? [];
        return path ? [{ file: relative(dir, resolve(dir, path)), line }] : [];
      }),
    ]),
  );
}

/** `symbolize` gives addr2line's listing of some addresses. */
export async function readReport(
  stderr: string,
  { dir, own, provided }: Places,
  symbolize: (addresses: string[]) => Promise<string>,
): Promise<SanitizerFinding | undefined> {
  const start = stderr.lastIndexOf(START);
  if (start < 0) return undefined;
  const [before, report] = [stderr.slice(0, start).replace(PREAMBLE, ''), stderr.slice(start + START.length)];
  const printed = before.replace(FAILED_ASSERTION, '');
  const title = /AddressSanitizer: (.*)/.exec(report)?.[1] ?? '';
  if (OUT_OF_MEMORY.test(title)) return { printed, message: 'out of memory', isOutOfMemory: true };

  const traces = Array.from(report.matchAll(TRACE), ([, heading, frames]) => ({
    heading,
    addresses: frames.replaceAll('@', '').trimEnd().split('\n'),
  }));
  const all = [...new Set(traces.flatMap(({ addresses }) => addresses))];
  const lines = linesIn(all.length > 0 ? await symbolize(all) : '', dir);
  const siteIn = (chosen: typeof traces): string => {
    const frames = chosen.flatMap(({ addresses }) => addresses.flatMap((address) => lines.get(BigInt(address)) ?? []));
    const [mine, teachers] = [own, provided].map((files) => frames.find(({ file }) => files.includes(file)));
    if (mine) return ` at ${mine.file}:${mine.line}`;
    return teachers ? ` at ${teachers.file}:${teachers.line} (a provided file)` : '';
  };
  const [freed, allocated] = [/^freed by/, /allocated by/].map((pattern) =>
    siteIn(traces.filter(({ heading }) => pattern.test(heading))),
  );

  const [, bytes, blocks] = /^leak (\d+) (\d+)/.exec(report) ?? [];
  if (bytes) {
    const where = allocated && `, ${blocks === '1' ? '' : 'one of them '}allocated${allocated}`;
    const amount = `${counted(bytes, 'byte')} in ${counted(blocks, 'block')}`;
    return { printed, message: `memory leak: ${amount} ${bytes === '1' ? 'was' : 'were'} never freed${where}` };
  }
  const [, kind, said] = /^undefined (\S+): (.*)/.exec(report) ?? [];
  const [what, detail] = kind
    ? undefinedBehaviour(kind, said)
    : addressError(title, report, before, { freed, allocated });
  return { printed, message: `${what}${siteIn(traces.slice(0, 1))}${detail ? `: ${detail}` : ''}` };
}
