/** Starts a solution with a case's arguments and, where it is due one, in a working folder of its own. */
import type { Case } from '../model/case.ts';
import type { Limits } from '../model/limits.ts';
import type { PreparedRules } from '../model/prepared.ts';
import { type Failure, failureOf } from '../programs/failure.ts';
import type { Program } from '../programs/program.ts';
import type { Services } from '../programs/services.ts';
import { WorkingFolder } from '../programs/working-folder.ts';
import type { Facts, Runner, Stream } from '../sandbox/launch.ts';
import type { Data } from '../storage/data.ts';

export interface CaseLaunch {
  runner: Runner;
  program: Program;
  item: Case<Data>;
  limits: Limits;
  streams: Stream[];
}

/** The caller removes it. */
export function folderFor(
  { cache }: Services,
  { scratch }: PreparedRules,
  { program, item: { given, expected }, limits }: Pick<CaseLaunch, 'program' | 'item' | 'limits'>,
): WorkingFolder | undefined {
  if (!scratch && !given.files && !expected.writes) return undefined;
  const options = { maxBytes: limits.diskBytes, writes: Object.keys(expected.writes ?? {}) };
  return new WorkingFolder(cache, program, given.files ?? {}, options);
}

export async function launchCase(
  services: Services,
  rules: PreparedRules,
  launch: CaseLaunch,
): Promise<{ facts: Facts; failure?: Failure; folder?: WorkingFolder }> {
  const { runner, program, item, limits, streams } = launch;
  const folder = folderFor(services, rules, launch);
  try {
    const facts = await program.run(
      runner,
      program.asSolution(limits, streams, { arguments: item.given.arguments, folder }),
    );
    return { facts, failure: failureOf(facts, limits, program.language), folder };
  } catch (error) {
    folder?.remove();
    throw error;
  }
}
