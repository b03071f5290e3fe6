import { buildWith, type Compiler } from '../jvm/build.ts';
import { locateJdk } from '../jvm/jdk.ts';
import { ON_THE_JVM } from '../jvm/language.ts';
import type { Artifact, Build, Language } from '../language.ts';
import compileSource from './Compile.java?raw';
import rehearsal from './Rehearsal.java?raw';
import { starter } from './starter.ts';

/** Joining strings through invokedynamic would slow the start of every run. */
const ALWAYS = ['-proc:none', '-nowarn', '-XDsuppressNotes', '-XDstringConcat=inline'];
const USUAL_IMPORTS = [
  ...['io', 'math', 'text', 'time', 'util'].map((name) => `java.${name}.*`),
  ...['concurrent', 'concurrent.atomic', 'concurrent.locks', 'function', 'regex', 'stream'].map(
    (name) => `java.util.${name}.*`,
  ),
  'javafx.util.*',
  'umpire.nodes.*',
];

function javac(flags: string[]): Compiler {
  return {
    tools: { 'Compile.java': compileSource },
    rehearsal: { name: 'Rehearsal.java', text: rehearsal },
    implicitImports: () => USUAL_IMPORTS,
    libraries: [],
    command(toolsJar, sources, outputFolder, options = []) {
      return ['-cp', toolsJar, 'umpire.Compile', ...ALWAYS, ...flags, ...options, '-d', outputFolder, '--', ...sources];
    },
    starter,
  };
}

export const java: Language = {
  ...ON_THE_JVM,
  id: 'java',
  name: 'Java',
  extensions: ['.java'],
  programs: ['javac'],
  install: 'apt install default-jdk-headless',
  // With it, a NullPointerException names the variable.
  flags: ['-g'],
  code: { hasExceptions: true, isCompiled: true },
  buildCost: 0.5,
  selfTest: `public class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(in.nextInt() + in.nextInt());
    }
}
`,
  locate: (probe) => locateJdk(probe, probe.program),
  async build(build) {
    const buildProgram = (whole: Build): Promise<Artifact> => buildWith(whole, javac(build.flags));
    return build.codeCases ? (await import('./code.ts')).buildCases(build, buildProgram) : buildProgram(build);
  },
  starter,
};
