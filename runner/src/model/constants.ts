import type { Problem } from './problem.ts';
import type { Sources } from './submission.ts';

/** Fills in each `{{name}}` and `{{name.variant}}` that is known. Others stay, as they may be code. */
export function withConstants(text: string, constants: Record<string, string> = {}): string {
  return text.replace(/\{\{(\w+(?:\.\w+)?)\}\}/g, (whole, written: string) => {
    const name = written.replace(/\.value$/, '');
    return Object.hasOwn(constants, name) ? constants[name] : whole;
  });
}

export function sourcesWithConstants(sources: Sources, constants?: Record<string, string>): Sources {
  if (!constants) return sources;
  return { ...sources, files: sources.files.map((file) => ({ ...file, text: withConstants(file.text, constants) })) };
}

/** One of the problem's own solutions. A student's is never changed. */
export function solutionWithConstants(problem: Problem, sources: Sources): Sources {
  return problem.constantsInSolutions === false ? sources : sourcesWithConstants(sources, problem.constants);
}
