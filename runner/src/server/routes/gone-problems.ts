/** Problems whose folders were renamed or removed. */
import * as z from 'zod';
import type { App } from '../app.ts';
import { type Api, found, HttpError } from './api.ts';

const goneProblem = z.object({
  id: z.string(),
  suggestion: z.string().optional().describe('The problem that has this id among its aliases'),
});

async function goneProblems({ registry, assignments }: App): Promise<z.output<typeof goneProblem>[]> {
  const problems = await registry.all();
  return assignments
    .problemsInUse()
    .filter((id) => !problems.some((problem) => problem.id === id))
    .map((id) => ({ id, suggestion: problems.find(({ aliases }) => aliases.includes(id))?.id }));
}

export function addGoneProblemRoutes(api: Api, app: App): void {
  api.get(
    '/api/gone-problems',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'The problems that have submissions or are in an assignment, but have no folder',
        response: { 200: z.array(goneProblem) },
      },
    },
    () => goneProblems(app),
  );
  api.post(
    '/api/gone-problems/move',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'Say which problem one has become. Its submissions, worth and overrides move there.',
        body: z.object({ from: z.string().normalize(), to: z.string() }),
        response: { 200: z.object({ submissions: z.int() }) },
      },
    },
    async ({ body: { from, to } }) => {
      const { id } = found(await app.registry.find(to), 'problem');
      if (await app.registry.find(from)) throw new HttpError(409, `${from} still has its folder`);
      found(app.assignments.problemsInUse().includes(from), 'problem');
      return { submissions: app.assignments.moveProblem(from, id) };
    },
  );
}
