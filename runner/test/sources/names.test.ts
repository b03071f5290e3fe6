/** Which names lead from one file to another, in languages whose files do not import each other. */
import { expect, test } from 'vitest';
import { C_FUNCTIONS, declaredNames, promisedNames, unpromisedNames, usedNames } from '../../src/languages/c/names.ts';
import { boundNames } from '../../src/languages/conventions.ts';
import { GO_CONVENTIONS } from '../../src/languages/go/conventions.ts';

const links = (user, other) => usedNames(user).some((name) => declaredNames(other).includes(name));

test.each([
  ['extern int n;', 'int n;'],
  [
    'int f(void) { extern long a, *b[]; }',
    '#include <x.h>\nint g(void) { return 1; }\nlong c = g(1, 2), *b[3] = { 0, 0 };',
  ],
  ['extern struct P origin;', 'struct P { int x; } origin = { 1 };'],
  ['extern void (*hook)(int, int);', 'void (*hook)(int, int) = 0;'],
  ['extern const int N;', 'extern const int N = 3;'],
  ['extern std::map<int, int> seen;', 'using namespace std;\nmap<int, int> seen{{1, 2}};'],
  ['namespace kit { extern vector<int> v; }', 'namespace kit {\n  vector<int> v(10, 0);\n}'],
  ['namespace kit { int add(int); }', 'namespace kit {\n  int add(int a) { return a; }\n}'],
  ['class A { static int count; };', 'int A::count = 0;'],
])('%j needs %j', (user, other) => {
  expect(links(user, other)).toBe(true);
  expect(promisedNames(user).some((name) => declaredNames(other).includes(name))).toBe(true);
});

test.each([
  ['extern int n;', 'static int n;'],
  ['extern int n;', 'extern int n;'],
  ['extern int n;', 'void f(int n) { int m, n; }\nstruct S { int n; };'],
  ['int f() { static int n; return max(n, 1); }', 'int n, max;'],
])('%j does not need %j', (user, other) => expect(links(user, other)).toBe(false));

test('a name that a file gives a meaning of its own may only look like a neighbour’s', () => {
  const cpp = 'int add(int);\nint main() { swap(a, b); cin >> at(1); return add(v.size()) + max(1, 2); }';
  expect(unpromisedNames(cpp)).toEqual(['main', 'swap', 'at', 'size', 'max']);
  const go =
    'func f(n, m int, xs []Item) {\n\tfor i, x := range xs { add(p.total, limit) }\n\tvar sum Big\n\tadd := 1\n}';
  const names = GO_CONVENTIONS.namesakes(go, `import "math/rand"\n${go}`);
  expect(names).toEqual(expect.arrayContaining(['rand', 'n', 'm', 'xs', 'i', 'x', 'total', 'sum']));
  expect(names.filter((name) => ['Item', 'Big', 'add', 'limit'].includes(name))).toEqual([]);
  expect(boundNames('fun f(n: Item) { val (a, b) = g(limit); xs.map { x -> x }; val g = 1 }')).toEqual([
    'n',
    'a',
    'b',
    'x',
  ]);
});

test.each([
  'int abs(x) int x; { return x; }',
  '#define abs(x) (x)',
  'int (*abs)(int) = own;',
  'auto abs = [](int x) { return x; };',
  'template <class T> auto abs(T x) -> T { return x; }',
  'int abs(int (*f)(int)) { return f(1); }',
  'struct A { friend int abs(A) { return 0; } };',
  '#define MAKE(x) int a##x(int n) { return n; }\nMAKE(bs)',
])('%j may define abs', (code) => expect(C_FUNCTIONS.mayDefine(code, 'abs')).toBe(true));
