import { c } from './c/index.ts';
import { cpp } from './cpp/index.ts';
import { csharp } from './csharp/index.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { javascript } from './javascript/index.ts';
import { kotlin } from './kotlin/index.ts';
import type { Language } from './language.ts';
import { pypy } from './pypy/index.ts';
import { python } from './python/index.ts';
import { rust } from './rust/index.ts';
import { swift } from './swift/index.ts';
import { typescript } from './typescript/index.ts';

export const BUILT_IN_LANGUAGES: Language[] = [
  typescript,
  javascript,
  python,
  pypy,
  c,
  cpp,
  java,
  kotlin,
  swift,
  go,
  rust,
  csharp,
];
