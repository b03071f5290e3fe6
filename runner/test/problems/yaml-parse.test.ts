import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineCounter, parseDocument, stringify } from 'yaml';
import { parseYaml } from '../../src/problems/yaml-parse.ts';

test('parsing in pieces gives what parsing whole does, mistakes included', () => {
  const outline = (root) => JSON.stringify(root);
  fc.assert(
    fc.property(
      fc.array(fc.jsonValue({ maxDepth: 3 }), { minLength: 4 }),
      fc.constantFrom('flow', 'block'),
      fc.integer({ min: 1, max: 20 }),
      fc.option(fc.nat()),
      (value, collectionStyle, piece, cut) => {
        const sound = stringify(
          { a: value, b: value, c: 1, d: [], e: value },
          { collectionStyle, aliasDuplicateObjects: false },
        );
        const at = cut === null ? sound.length : cut % sound.length;
        const text = sound.slice(0, at) + sound.slice(at + 1);
        const whole = parseDocument(text, { uniqueKeys: false });
        const { root, faults } = parseYaml(text, new LineCounter(), piece);
        expect(faults.length > 0).toBe(whole.errors.length > 0 || whole.warnings.some(({ code }) => /^TAG/.test(code)));
        if (faults.length === 0 && !text.includes(' *')) expect(outline(root)).toBe(outline(whole.contents));
      },
    ),
    { seed: 1, numRuns: 60, endOnFailure: true },
  );
});
