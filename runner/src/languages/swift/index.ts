import { NO_ALLOWANCE } from '../../model/limits.ts';
import type { Language } from '../language.ts';
import { launchExecutable } from '../steps.ts';
import { buildProgram } from './build.ts';
import { SWIFT_CONVENTIONS } from './conventions.ts';
import { starter } from './starter.ts';
import { locateSwift } from './toolchain.ts';

export const swift: Language = {
  id: 'swift',
  name: 'Swift',
  extensions: ['.swift'],
  conventions: SWIFT_CONVENTIONS,
  programs: ['swiftc'],
  install: 'apt install swiftlang swiftlang-dev g++ on Debian 13, or see swift.org/install',
  flags: ['-O', '-swift-version', '5', '-DONLINE_JUDGE'],
  allowance: NO_ALLOWANCE,
  buildCost: 1.5,
  outOfMemory: /^Fatal error: failed to allocate /m,
  selfTest: 'let numbers = readLine()!.split(separator: " ").map { Int($0)! }\nprint(numbers[0] + numbers[1])\n',
  locate: locateSwift,
  build: buildProgram,
  starter,
  launch: launchExecutable,
};
