/** The kinds of value that Umpire's YAML files share, each with a complaint that says what is expected. */
import * as z from 'zod';

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

function shown(input: unknown): string {
  if (input === undefined || input === '') return 'nothing';
  if (Array.isArray(input)) return 'a list';
  return typeof input === 'object' && input !== null ? 'a mapping' : JSON.stringify(String(input).slice(0, 60));
}

export function expecting(what: string): { error: (issue: { input?: unknown }) => string } {
  return { error: ({ input }) => `expected ${what}, got ${shown(input)}` };
}

/** An issue about an unknown key also carries the known ones, so that the nearest can be suggested. */
export function mapping<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const keys = Object.keys(shape);
  const { error } = expecting(`a mapping with keys such as ${keys.slice(0, 4).join(', ')}`);
  return z.strictObject(shape, {
    error: (issue) => error(Object.assign(issue, { knownKeys: keys })),
  });
}

export function byName<Value extends z.ZodType>(value: Value, what: string): z.ZodRecord<z.ZodString, Value> {
  return z.record(z.string(), value, expecting(what));
}

export const text: z.ZodType<string> = z
  .union([z.string(), z.number(), z.boolean(), z.null()], expecting('text'))
  .transform(String);

export function oneOf<const Name extends string>(names: readonly Name[]): z.ZodEnum<{ [Key in Name]: Key }> {
  return z.enum(names, expecting(`one of ${names.join(', ')}`));
}

/** A list, or one item standing for a list of one. */
export function listOf<Item>(item: z.ZodType<Item>, what: string): z.ZodType<Item[]> {
  return z.union([z.array(item), item.transform((one) => [one])], expecting(what));
}

export function numberWithin(min: number, max: number, whole = false): z.ZodType<number> {
  const complaint = expecting(`a ${whole ? 'whole ' : ''}number from ${min} to ${max}`);
  const number = (whole ? z.int(complaint) : z.number(complaint)).min(min, complaint).max(max, complaint);
  return z.preprocess(
    (value) => (typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value),
    number,
  );
}

const FLAG_WORDS = new Map([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
]);

export const flag: z.ZodType<boolean> = z.preprocess(
  (value) => FLAG_WORDS.get(String(value).toLowerCase()) ?? value,
  z.boolean(expecting('true or false')),
);

/** A number with a unit. `units` gives each unit's worth; the empty unit is that of a bare number. */
function quantity(units: Record<string, number>, min: number, max: number, what: string): z.ZodType<number> {
  const complaint = expecting(what);
  return z.union([z.string(), z.number()], complaint).transform((input, context) => {
    const [, amount, unit] = /^(\d+\.?\d*|\.\d+)\s*([a-z]*)$/.exec(String(input).trim().toLowerCase()) ?? [];
    const value = Math.round(Number(amount) * units[unit]);
    if (!(value >= min && value <= max)) context.addIssue({ code: 'custom', message: complaint.error({ input }) });
    return value;
  });
}

const SECONDS = Object.fromEntries(['', 's', 'sec', 'secs', 'second', 'seconds'].map((unit) => [unit, 1000]));
const BYTES = Object.fromEntries(
  ['k', 'm', 'g'].flatMap((prefix, power) => ['', 'b', 'ib'].map((suffix) => [prefix + suffix, 1024 ** (power + 1)])),
);

export function milliseconds(min = 1): z.ZodType<number> {
  return quantity({ ...SECONDS, ms: 1, min: 60_000 }, min, 300_000, 'a time such as 2s or 500ms, up to 5min');
}

export function bytes(min: number, maxGb: number): z.ZodType<number> {
  return quantity({ ...BYTES, b: 1, '': 2 ** 20 }, min, maxGb * 2 ** 30, `a size such as 256MB, up to ${maxGb}GB`);
}
