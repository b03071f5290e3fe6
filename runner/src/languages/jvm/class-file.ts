/** Reads what is needed to find an entry point from a class file (chapter 4 of the JVM specification). */
import { JudgeError } from '../../model/errors.ts';

export const ACCESS = { public: 0x1, static: 0x8, bridge: 0x40, abstract: 0x400 };

export interface Method {
  name: string;
  access: number;
  /** Such as `(Ljava/util/List;)I`. */
  descriptor: string;
  /** The same with its type arguments: `(Ljava/util/List<Ljava/lang/Integer;>;)I`. */
  generic: string;
}

export interface ClassFile {
  /** As `Class.forName` takes it: `boj.Main$Node`. */
  name: string;
  parent: string;
  access: number;
  /** Without its folder. */
  sourceFile: string;
  fields: string[];
  methods: Method[];
}

const TEXT = 1;
const CLASS = 7;
const TWO_SLOTS = [5, 6];
/** By tag, the bytes of each constant that is not 4 bytes long. */
const CONSTANT_SIZES: Record<number, number> = { 5: 8, 6: 8, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2 };

/** Class files hold a character beyond 16 bits as two surrogates of three bytes each. */
function decodeModifiedUtf8(bytes: Buffer): string {
  return bytes.toString('latin1').replace(/[\xc0-\xef][\x80-\xbf]+/g, (sequence) => {
    const [first, ...rest] = Buffer.from(sequence, 'latin1');
    return String.fromCharCode(rest.reduce((unit, byte) => (unit << 6) | (byte & 0x3f), first & 0x1f));
  });
}

export function parseClassFile(data: Buffer): ClassFile {
  let at = 8;
  const take = (size: number): Buffer => {
    at += size;
    if (at > data.length) throw new JudgeError('the compiler left a class file that is cut short');
    return data.subarray(at - size, at);
  };
  const short = (): number => take(2).readUInt16BE();
  const counted = <T>(read: () => T): T[] => Array.from({ length: short() }, read);

  const texts = new Map<number, Buffer>();
  const classNames = new Map<number, number>();
  for (let index = 1, count = short(); index < count; index++) {
    const [tag] = take(1);
    if (tag === TEXT) texts.set(index, take(short()));
    else if (tag === CLASS) classNames.set(index, short());
    else take(CONSTANT_SIZES[tag] ?? 4);
    if (TWO_SLOTS.includes(tag)) index++;
  }
  const text = (index = 0): string => decodeModifiedUtf8(texts.get(index) ?? Buffer.alloc(0));
  const className = (): string => text(classNames.get(short())).replaceAll('/', '.');
  const textAttribute = (wanted: string): string => {
    const attributes = new Map(counted(() => [text(short()), take(take(4).readUInt32BE())] as const));
    const index = attributes.get(wanted);
    return text(index?.length === 2 ? index.readUInt16BE() : undefined);
  };
  const member = (): Method => {
    const [access, name, descriptor] = [short(), text(short()), text(short())];
    return { name, access, descriptor, generic: textAttribute('Signature') || descriptor };
  };

  const [access, name, parent] = [short(), className(), className()];
  const [_interfaces, fields, methods] = [counted(short), counted(member), counted(member)];
  return {
    name,
    parent,
    access,
    fields: fields.map((field) => field.name),
    methods,
    sourceFile: textAttribute('SourceFile'),
  };
}
