import * as z from 'zod';
import { casesSchema } from '../problems/cases-schema.ts';
import { problemSchema } from '../problems/problem-schema.ts';
import { umpireSchema } from '../problems/umpire-file.ts';
import { gradingSchema } from '../submissions/grading-schema.ts';

const SCHEMAS: Record<string, z.ZodType> = {
  cases: casesSchema,
  problem: problemSchema,
  umpire: umpireSchema,
  grading: gradingSchema,
};

/** JSON Schemas for editors, by file name, made from the very schemas that check the files. */
export function jsonSchemas(): Record<string, string> {
  const files = Object.entries(SCHEMAS).map(([name, schema]) => {
    const json = z.toJSONSchema(schema, { io: 'input', target: 'draft-7', unrepresentable: 'any' });
    return [`${name}.schema.json`, `${JSON.stringify({ title: `Umpire’s ${name}.yaml`, ...json }, null, 2)}\n`];
  });
  return Object.fromEntries(files);
}
