/** Each format of `umpire export`, which is loaded only when it is asked for. */
import type { Exported, ExportFormat } from '../../model/exported.ts';
import type { Problem } from '../../model/problem.ts';
import type { Services } from '../../programs/services.ts';

/** `root` is the teacher's workspace. */
export async function exportAs(
  format: ExportFormat,
  services: Services,
  problem: Problem,
  out: string,
  root?: string,
): Promise<Exported> {
  return format === 'kattis'
    ? (await import('./kattis/export.ts')).exportForKattis(services, problem, out)
    : (await import('./student/export.ts')).exportForStudents(services, problem, out, root);
}
