import type { Language } from '../../languages/language.ts';
import type { Dialect } from '../dialect.ts';
import { c, cpp } from './c.ts';
import { csharp } from './csharp.ts';
import { go } from './go.ts';
import { java } from './java.ts';
import { javascript, typescript } from './javascript.ts';
import { kotlin } from './kotlin.ts';
import { python } from './python.ts';
import { rust } from './rust.ts';

/** Swift is missing because its grammar's makers publish no WebAssembly build in their package. */
const DIALECTS = new Map<string, Dialect>(
  Object.entries({ c, cpp, csharp, go, java, javascript, kotlin, pypy: python, python, rust, typescript }),
);

export function dialectOf({ id }: Pick<Language, 'id'>): Dialect | undefined {
  return DIALECTS.get(id);
}
