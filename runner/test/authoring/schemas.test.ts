import { expect, test } from 'vitest';
import { jsonSchemas } from '../../src/authoring/schemas.ts';
import { ROOT, read } from '../support/umpire.ts';

test('the published schemas are those that the source gives ("npm run schemas" rewrites them)', () => {
  for (const [name, text] of Object.entries(jsonSchemas())) expect(read(ROOT, 'schemas', name)).toBe(text);
});
