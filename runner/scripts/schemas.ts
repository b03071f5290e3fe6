/** Rewrites schemas/ from the source. */
import { fileURLToPath } from 'node:url';
import { jsonSchemas } from '../src/authoring/schemas.ts';
import { writeWhole } from '../src/storage/files.ts';

for (const [name, text] of Object.entries(jsonSchemas()))
  writeWhole(fileURLToPath(new URL(`../../schemas/${name}`, import.meta.url)), text);
