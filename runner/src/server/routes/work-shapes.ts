/** What a student may send as a solution. */
import * as z from 'zod';
import { faultOfNames, MAX_FILES } from '../../model/file-names.ts';

export const sourceFile = z.object({ name: z.string(), text: z.string() });

export const sourceFiles = z
  .array(sourceFile.extend({ name: z.string().max(1000).normalize() }))
  .min(1, 'there are none')
  .max(MAX_FILES, `a solution may have at most ${MAX_FILES} files`)
  .superRefine((files, context) => {
    const message = faultOfNames(files.slice(0, MAX_FILES).map(({ name }) => name));
    if (message) context.addIssue({ code: 'custom', message });
  });
