import * as z from 'zod';
import { isZone } from '../../marks/clock.ts';

export const time = z.iso.datetime({ offset: true });
const label = (most: number): z.ZodString =>
  z
    .string()
    .trim()
    .normalize()
    .regex(new RegExp(`^[^\\p{C}]{1,${most}}$`, 'u'), `use 1 to ${most} visible characters`)
    // An object cannot hold this key, so a rule for it would go unchecked.
    .refine((text) => text !== '__proto__', 'use another name');
const points = z.number().min(0).max(1e9);
const percentage = z.number().min(0).max(100);
const length = z.int().min(0).max(1e12);
const MAX_STUDENTS = 20_000;

export const markChange = z.object({
  score: points.optional().describe('The mark that counts'),
  adjust: z.number().min(-1e9).max(1e9).optional().describe('Points to add or take off, after penalties'),
  comment: z.string().max(10_000).optional(),
});

const basics = z.object({
  title: label(200),
  problems: z.array(z.string().normalize()).min(1, 'choose at least one').max(200),
  opensAt: time,
  deadline: time.nullable().default(null),
});

const classRules = z.object({
  worth: z
    .array(z.object({ id: z.string().normalize(), worth: points }))
    .max(200)
    .describe('A problem that is not listed is worth its own points'),
  manual: z
    .array(z.object({ id: label(100), worth: points }))
    .max(50)
    .describe('The columns that a person marks'),
  zone: z.string().refine(isZone, 'use a zone such as Asia/Seoul or +09:00').describe('Its calendar counts late days'),
  late: z
    .strictObject({
      graceMs: length.optional(),
      penalty: percentage.optional(),
      perDay: percentage.optional(),
      until: z.union([length, time]).optional().describe('Milliseconds after the student’s deadline, or a time'),
    })
    .nullable()
    .describe('With null, late work earns nothing'),
});

const studentRules = z.object({
  extensions: z.array(z.object({ user: z.string(), deadline: time })).max(MAX_STUDENTS),
  penalties: z
    .array(z.object({ user: z.string(), penalty: percentage }))
    .max(MAX_STUDENTS)
    .describe('In place of every other late rule'),
  teams: z.array(z.object({ name: label(100), members: z.array(z.string()).max(100) })).max(MAX_STUDENTS),
  overrides: z.array(markChange.extend({ user: z.string(), column: z.string().normalize() })).max(MAX_STUDENTS),
});

export const assignmentFields = basics
  .extend(classRules.partial().shape)
  .extend(studentRules.partial().shape)
  .extend({
    version: z.string().optional().describe('As it was read. The change is refused if another came in between.'),
    renamed: z
      .array(z.object({ from: label(100), to: label(100) }))
      .max(50)
      .optional()
      .describe('Manual columns that take their marks along to a new name'),
  })
  .describe('A rule that is left out stays as it is');

export const assignment = basics.extend(classRules.shape).extend({
  id: z.int(),
  countsEarlyWork: z.boolean().optional().describe('Version 0.1.0 made it, so work from before its opening counts'),
  ownDeadline: time.nullable().describe('With this user’s extension'),
});

export const wholeAssignment = assignment.extend(studentRules.shape).extend({ version: z.string() });
