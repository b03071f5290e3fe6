import type { Driver, Framework } from '../framework.ts';
import { codeOfExamples, codeOfTests } from './test-code.ts';

const PYTEST = /^[ \t]*(import|from)[ \t]+pytest\b|^(async[ \t]+)?def[ \t]+test/m;
const UNITTEST = /^[ \t]*class[ \t]+\w+[ \t]*\([^)]*TestCase\b/m;
/** pytest also runs a class whose base is not in sight. */
const TEST_CLASS = /^class[ \t][\s\S]*^[ \t]+(async[ \t]+)?def[ \t]+test/m;

function framework(id: string, install: string, recognises: Framework['recognises']): Framework {
  const load = async (): Promise<Driver> => (await import('./driver.ts')).driverOf(id);
  const overhead = { timeMs: 2000, memoryMb: 64 };
  const codeOf = id === 'doctest' ? codeOfExamples : codeOfTests;
  return { id, name: id, languages: ['python', 'pypy'], install, overhead, recognises, codeOf, load };
}

export const PYTHON_FRAMEWORKS: Framework[] = [
  framework(
    'pytest',
    'apt install python3-pytest, or python3 -m pip install pytest',
    (file, text) => file.endsWith('.py') && (PYTEST.test(text) || (!UNITTEST.test(text) && TEST_CLASS.test(text))),
  ),
  framework('unittest', 'apt install python3', (file, text) => file.endsWith('.py') && UNITTEST.test(text)),
  framework(
    'doctest',
    'apt install python3',
    (file, text) => /\.(py|txt|md|rst|doctest)$/.test(file) && /^[ \t]*("""|''')?>>> /m.test(text),
  ),
];
