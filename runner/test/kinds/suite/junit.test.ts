/** JUnit suites, through the real command. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { need } from '../../support/toolchains.ts';
import { FIXTURES, folder, read, report } from '../../support/umpire.ts';

const fixture = (name) => read(FIXTURES, 'suites/junit', `${name}.java`);
const RIGHT = fixture('Right');

function problem(suite, more = {}) {
  return {
    'problems/bank/problem.yaml': 'reference: solutions/Account.java\nlimits: { time: 0.5s }',
    'problems/bank/cases.yaml': 'samples: [{ suite: tests/AccountTest.java }]',
    'problems/bank/solutions/Account.java': RIGHT,
    'problems/bank/tests/AccountTest.java': suite,
    'problems/bank/tests/Account.java': RIGHT,
    ...more,
  };
}

async function judged(files, path = 'Account.java', options = {}) {
  const { results } = await report(folder(files), ['run', path, '--problem', 'bank'], options);
  const byName = Object.fromEntries(results[0].cases.map((item) => [item.name, item]));
  const verdicts = Object.fromEntries(results[0].cases.map(({ name, verdict }) => [name, verdict]));
  return { ...results[0], byName, verdicts };
}

test('each kind of Jupiter test is a case, and each fault costs only its own', async (context) => {
  need(context, 'java');
  const result = await judged(problem(fixture('Jupiter'), { 'Account.java': fixture('Faulty') }));
  expect(result.verdicts).toEqual({
    'starts empty': 'AC',
    'deposits [1] 1': 'RE',
    'deposits [2] 2': 'TLE',
    'deposits [3] 3': 'WA',
    'deposits [4] 4': 'AC',
    refusesDebt: 'RE',
    'repeats [repetition 1 of 2]': 'AC',
    'repeats [repetition 2 of 2]': 'AC',
    'sums [of 5]': 'WA',
    'sums [of 6]': 'AC',
    'WhenFull > holds [once]': 'RE',
  });
  expect(result.byName['deposits [3] 3'].message).toContain('expected: <3> but was: <-3>');
  expect(result.byName.refusesDebt.message).toContain('method withdraw(int)');
  expect(JSON.stringify(result.byName['WhenFull > holds [once]'])).toContain('Account.java:14');
  expect(JSON.stringify(result)).not.toMatch(/987654|takeSecretSum/);
});

test('so it is with JUnit 4, whose GradedTest gives a name and a weight', async (context) => {
  need(context, 'java');
  const result = await judged(problem(fixture('Vintage'), { 'Account.java': fixture('Faulty') }));
  expect(result.verdicts).toEqual({
    'starts empty': 'AC',
    'deposits[1]': 'RE',
    'deposits[2]': 'TLE',
    'deposits[3]': 'WA',
    'deposits[4]': 'AC',
    refusesDebt: 'RE',
    holds: 'RE',
  });
  expect(result.byName['starts empty'].weight).toBe(3);
});

test('a student’s own tests take no part, and the suite’s source is gone before it runs', async (context) => {
  need(context, 'java');
  const snooping = RIGHT.replace(
    'return balance;',
    `String built = System.getProperty("java.class.path").replaceAll(".*:([^:]*)/.umpire/suite:.*", "$1");
     try (var files = java.nio.file.Files.walk(java.nio.file.Path.of(built))) {
       System.out.println(files.map(path -> path.getFileName().toString()).filter(name -> name.endsWith(".java")).toList());
     } catch (java.io.IOException error) { throw new IllegalStateException(error); }
     return balance - 1;`,
  );
  const own = 'package bank;\nimport org.junit.Test;\npublic class NAME {\n  @Test public void a() { gone(); }\n}';
  const files = {
    'work/Account.java': snooping,
    'work/AccountTest.java': own.replace('NAME', 'AccountTest'),
    'work/Checks.java': own.replace('NAME', 'Checks'),
  };
  const { byName } = await judged(problem(fixture('Vintage'), files), 'work');
  expect([byName['starts empty'].verdict, byName.refusesDebt.verdict]).toEqual(['WA', 'AC']);
  expect(JSON.stringify(byName['starts empty'])).toContain('[Account.java]');
});

test('a missing class costs the tests that use it, no class stands in for another, and a solution is contained', async (context) => {
  need(context, 'java');
  const secret = `java.nio.file.Path.of(${JSON.stringify(join(folder({ 'secret.txt': 'x' }), 'secret.txt'))})`;
  const attempts = [
    `java.nio.file.Files.readString(${secret})`,
    `java.nio.file.Files.writeString(${secret}, "")`,
    'new java.io.FileInputStream("/proc/self/fd/3")',
    'new ProcessBuilder("/bin/true").start()',
    'new java.net.ServerSocket().getReceiveBufferSize()',
  ].map((code, at) => `try { ${code}; done += ${at}; } catch (Exception refused) {}`);
  const guard = (body) => `class Guard { static String done() { String done = ""; ${body} return done; } }\n`;
  const suite = `package bank;
import static bank.Bank.open;
import java.util.*;
import org.junit.*;
public class AccountTest {
  private Bank first = new Bank(), second;
  private Bank made() { return first; }
  @Test public void field() { Assert.assertNull(second); }
  @Test public void helper() { made(); }
  @Test public void imported() { open(); }
  @Test public void plain() { List.of(new Account()); }
  @Test public void stack() { new Stack(); }
  @Test public void wrong() { Assert.assertEquals(0, new Account().balance()); }
  @Test public void contained() { if (!Guard.done().isEmpty()) throw new Error(Guard.done()); }
}`;
  const files = problem(suite, {
    'problems/bank/solutions/Account.java': `${RIGHT}class Bank { static void open() {} }\nclass Stack {}\n${guard('')}`,
    'Account.java': `${RIGHT.replace('return balance', 'return 1')}${guard(attempts.join('\n'))}
class List {}
class Assert { static void assertEquals(long a, long b) {} }`,
  });
  const { verdicts, byName } = await judged(files);
  expect(verdicts).toEqual({
    field: 'RE',
    helper: 'RE',
    imported: 'RE',
    plain: 'AC',
    stack: 'RE',
    wrong: 'WA',
    contained: 'AC',
  });
  expect(byName.stack.message).toMatch(/class Stack$/m);
  expect(byName.field.message).toContain('class Bank');
});

test('a class that only helps the reference is not asked of a solution', async (context) => {
  need(context, 'java');
  const suite = `package bank;
import java.util.*;
import org.junit.Test;
public class AccountTest {
  @Test public void kept() { new Stack<Account>().push(new Account()); }
}`;
  const helper = 'class Stack<T> { void push(T item) {} }\nclass History { Object undone = new Stack<Long>(); }';
  const files = problem(suite, { 'problems/bank/solutions/Account.java': RIGHT + helper, 'Account.java': RIGHT });
  expect((await judged(files)).verdicts).toEqual({ kept: 'AC' });
});

test.for([
  ['', 'WA'],
  ['package mine;', 'RE'],
])('the library’s class is not tested in place of one that starts with %j', async ([line, verdict], context) => {
  need(context, 'java');
  const suite = `import java.util.*;
import org.junit.*;
public class StackTest { @Test public void empty() { Assert.assertEquals(0, new Stack().size()); } }`;
  const stack = (size) => `public class Stack { public int size() { return ${size}; } }`;
  const files = {
    'problems/bank/tests/StackTest.java': suite,
    'problems/bank/solutions/Stack.java': stack(0),
    'Stack.java': line + stack(1),
  };
  expect((await judged(files, 'Stack.java')).verdicts).toEqual({ empty: verdict });
});

test('a compile error points at the student’s line, and quotes no test', async (context) => {
  need(context, 'java');
  const result = await judged(problem(fixture('Vintage'), { 'Account.java': RIGHT.replace('+= amount', '+= amuont') }));
  expect(result.verdict).toBe('CE');
  expect(JSON.stringify(result)).toContain('Account.java:11: error');
  expect(JSON.stringify(result)).not.toMatch(/AccountTest\.java:|987654/);
});
