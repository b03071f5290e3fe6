import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Ruling } from '../model/authoring.ts';
import { CacheLoss, rethrowAt } from '../model/errors.ts';
import type { Limits } from '../model/limits.ts';
import type { FullScore, ProtocolName } from '../model/problem.ts';
import { toolError } from '../programs/problem-programs.ts';
import type { Program } from '../programs/program.ts';
import type { Facts, Launch, Stream } from '../sandbox/launch.ts';
import type { Cache } from '../storage/cache.ts';
import { type Data, readAll } from '../storage/data.ts';
import type { Exchange } from './checker.ts';
import { type Files, PROTOCOLS } from './protocols.ts';

/** A checker or interactor program, built. */
export interface ToolProgram {
  shown: string;
  protocol: ProtocolName;
  program: Program;
  arguments: string[];
  fullScore: FullScore;
  limits: Limits;
  /** A folder that outlasts the call, in place of a new one. */
  feedback?: string;
}

/** One call of such a program, with the files that it is given. */
export class ToolCall {
  readonly files: Files;
  private readonly tool: ToolProgram;
  private readonly dir: string;

  constructor(cache: Cache, tool: ToolProgram, exchange: Exchange) {
    this.tool = tool;
    this.dir = cache.scratchFolder();
    const pathOf = (name: keyof Exchange): string => {
      const data: Data = exchange[name];
      if (!Buffer.isBuffer(data)) return data.path;
      writeFileSync(join(this.dir, name), data);
      return join(this.dir, name);
    };
    this.files = {
      input: pathOf('input'),
      output: pathOf('output'),
      answer: pathOf('answer'),
      folder: tool.feedback ?? join(this.dir, 'feedback'),
    };
    if (!tool.feedback) mkdirSync(this.files.folder);
  }

  launch(streams: Stream[]): Launch {
    const { program, protocol, limits } = this.tool;
    const { acceptCode, arguments: wordsFor } = PROTOCOLS[protocol];
    return { ...program.asTool(limits, streams, [...wordsFor(this.files), ...this.tool.arguments]), acceptCode };
  }

  /** Throws a judge error if the program gave no ruling. */
  ruling(facts: Facts): Ruling {
    const { shown, program, protocol, limits } = this.tool;
    if (facts.stopped || facts.exitCode === null) throw toolError(shown, program, facts, limits);
    const stderr = program.inOwnTerms(readAll(facts.streams[2]).toString());
    let ruling: Ruling | undefined;
    try {
      ruling = PROTOCOLS[protocol].ruling(facts.exitCode, stderr, this.files, this.tool.fullScore);
    } catch (error) {
      rethrowAt(shown)(error);
    }
    if (!ruling) throw toolError(shown, program, facts, limits);
    return ruling;
  }

  /** Removes the call's files. Whatever came of the call is void if they had gone already. */
  finish(): void {
    const hadFiles = Object.values(this.files).every(existsSync);
    rmSync(this.dir, { recursive: true, force: true });
    if (!hadFiles) throw new CacheLoss();
  }
}
