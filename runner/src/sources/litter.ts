/** What tools leave in a student's folder. Folders are told by what they hold, since students call them anything. */

const SYSTEM_FILE = /^(\..*|__MACOSX|Thumbs\.db|desktop\.ini|~\$.*)$/i;
const ALWAYS_BUILT =
  /^(node_modules|__pycache__|(site|dist)-packages|CMakeFiles|cmake-build-.*|DerivedData|.*\.(gch|dll|pdb|ilk|iml|dSYM|egg-info|tlog|xcodeproj)|(gradle|maven)-wrapper\.jar)$/i;

/** An entry that only a tool's own folder holds. */
const MADE_BY_A_TOOL =
  /^(conda-meta|CMakeCache\.txt|build\.ninja|CACHEDIR\.TAG|maven-(status|archiver)|surefire-reports|project\.assets\.json|.*\.(deps\.json|FileListAbsolute\.txt|AssemblyInfo\.cs|tlog|lastbuildstate)|coverage_html\w*\.js|lcov-report|(element|package)-list|doxygen\.css)$/;
/** A tool can be run in the project's own folder, which then has such entries too. */
const PROJECT_FILE =
  /^(src|CMakeLists\.txt|package\.json|Program\.cs|[^.]+\.(py|java|kt|go|rs|swift|ts|c|cc|cxx|cpp|cs|csproj))$/;

/** Entries of the first kind are a tool's only beside one of the second. */
const BUILT_BESIDE: [entry: RegExp, sign: RegExp][] = [
  // Students save their own files in a virtual environment, or make it in their project's folder.
  [/^(lib64|include|share|etc|pyvenv\.cfg)$/i, /^pyvenv\.cfg$/],
  [/^(activate|pip|easy_install|wheel|rst2|python)/i, /^activate(\.bat)?$/],
  [/\.py$|^(collections|distutils|encodings|importlib)$/, /^orig-prefix\.txt$/],
  [/^(reports|test-results|generated)$/, /^(classes|test-results)$/],
  [/^target$/, /^(Cargo\.toml|pom\.xml)$/],
  [/^build$/, /^(build\.gradle(\.kts)?|CMakeLists\.txt)$/],
  [/^(bin|obj)$/, /\.csproj$/],
  [/^(dist|build|out)$/, /^tsconfig\.json$/],
];

/** What is made from a source, or kept of one. It shows that there was a solution, though it cannot be judged. */
const BYPRODUCT =
  /\.(class|pyc|o|obj|exe|bak|orig|save|swp|ctxt)$|^a\.out$|~$|^#.*#$|^tempCodeRunnerFile\.|-checkpoint\.\w+$/i;

/** Why an entry is passed over unread, if it is. `siblings` are the entries beside it. */
export function litterReason(name: string, siblings: string[] = []): string | undefined {
  if (SYSTEM_FILE.test(name)) return 'a hidden or system file';
  const isBuilt = BUILT_BESIDE.some(([entry, sign]) => entry.test(name) && siblings.some((other) => sign.test(other)));
  return ALWAYS_BUILT.test(name) || isBuilt ? 'build output' : undefined;
}

/** Whether a folder with these entries is an environment or a build tree. */
export function isToolFolder(entries: string[]): boolean {
  // Python's own library is full of what look like a project's files.
  if (entries.includes('lib-dynload')) return true;
  return entries.some((name) => MADE_BY_A_TOOL.test(name)) && !entries.some((name) => PROJECT_FILE.test(name));
}

/** Whether it is where an environment's packages put their programs. Students save their own work there too. */
export function isScriptsFolder(name: string, siblings: string[]): boolean {
  return /^(bin|Scripts)$/i.test(name) && siblings.includes('pyvenv.cfg');
}

export function isByproduct(name: string): boolean {
  return BYPRODUCT.test(name);
}
