import * as z from 'zod';
import type { App } from '../app.ts';
import type { Api } from './api.ts';
import { addAssignmentRoutes } from './assignments.ts';
import { addExportRoutes } from './exports.ts';
import { addGoneProblemRoutes } from './gone-problems.ts';
import { addGradebookRoutes } from './gradebook.ts';
import { addGradeRoutes } from './grades.ts';
import { addProblemRoutes } from './problems.ts';
import { addRejudgeRoutes } from './rejudges.ts';
import { addReviewRoutes } from './reviews.ts';
import { addRosterRoutes } from './roster.ts';
import { addSessionRoutes } from './sessions.ts';
import { addSimilarityRoutes } from './similarity.ts';
import { addSubmissionRoutes } from './submissions.ts';
import { addUserRoutes } from './users.ts';

export function addRoutes(api: Api, app: App): void {
  addSessionRoutes(api, app);
  addUserRoutes(api, app);
  addRosterRoutes(api, app);
  addProblemRoutes(api, app);
  addRejudgeRoutes(api, app);
  addSubmissionRoutes(api, app);
  addAssignmentRoutes(api, app);
  addGradeRoutes(api, app);
  addExportRoutes(api, app);
  addGoneProblemRoutes(api, app);
  addGradebookRoutes(api, app);
  addReviewRoutes(api, app);
  addSimilarityRoutes(api, app);
  api.get(
    '/api/openapi.json',
    { config: { access: 'anyone' }, schema: { summary: 'This description', response: { 200: z.unknown() } } },
    () => api.swagger(),
  );
}
