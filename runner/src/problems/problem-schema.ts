import * as z from 'zod';
import { BASE_TYPES, baseType, parseType, type ValueType } from '../model/signature.ts';
import { CONSTRUCTS } from '../model/source-rules.ts';
import { byName, expecting, flag, listOf, mapping, numberWithin, oneOf, text } from './fields.ts';
import { groupLimitsSchema, limitsSchema } from './limits.ts';
import { solutionsSchema } from './solutions.ts';
import { stepSchema } from './steps.ts';

const IDENTIFIER = /^[A-Za-z_][A-Za-z0-9_]*$/;
const COMPARISONS = ['lines', 'tokens', 'exact', 'contains', 'regex', 'numbers'] as const;

const identifier = z.string(expecting('a name')).regex(IDENTIFIER, expecting('a name of letters, digits and _'));
const identifiers = z.array(identifier, expecting('a list of names'));

const typeComplaint = expecting(`${BASE_TYPES.join(', ')} or an array such as "int[][]"`);
const valueType = z
  .string(typeComplaint)
  .refine((name) => parseType(name) !== undefined, typeComplaint)
  .transform((name) => parseType(name) as ValueType);

const parameters = z.record(identifier, valueType, expecting('a mapping from names to types'));
const method = {
  returns: z
    .union([z.literal('void').transform(() => baseType('void')), valueType], typeComplaint)
    .optional()
    .describe('Default: void.'),
  result: identifier.optional().describe('The parameter that is changed in place, and judged after the call.'),
};

const error = numberWithin(0, 1e18).optional();
const errors = { absolute: error, relative: error };
const protocol = oneOf(['testlib', 'kattis'])
  .optional()
  .describe('How a program is called. Leave it out for a TypeScript module.');

const words = z.array(text, expecting('a list of words')).optional();
const toolArguments = words.describe('Words that a program gets after those of its protocol.');
export const validators = z
  .array(
    mapping({ program: text, protocol: oneOf(['testlib', 'kattis']), arguments: words }),
    expecting('a list of programs'),
  )
  .optional()
  .describe('Programs that read an input, and exit with 0 (testlib) or 42 (kattis) if it is valid.');

const comparison = {
  type: oneOf(COMPARISONS).optional(),
  ignoreCase: flag.optional().describe('Compare upper case as lower case.'),
  tolerance: z
    .union([numberWithin(0, 1e18), mapping(errors)], expecting('a number such as 1e-9'))
    .optional()
    .describe('Numbers may be off by this absolute or relative error.'),
  ...errors,
  exactSpacing: flag.optional().describe('With tokens: the white space must be the answer’s.'),
  exactIntegers: flag.optional().describe('With a tolerance: where the answer has an integer, it must be equal.'),
  anyOrder: z
    .union([flag, oneOf(['deep'])], expecting('true, false or deep'))
    .optional()
    .describe('Lines, or a returned list’s items, may come in any order; with deep, so may what is in each.'),
};

const checkerMapping = mapping({
  ...comparison,
  program: text.optional().describe('A checker of your own, in the problem’s folder.'),
  protocol,
  arguments: toolArguments,
});

export const comparisonSchema = z.union(
  [oneOf(COMPARISONS), mapping(comparison)],
  expecting(`${COMPARISONS.join(', ')} or a mapping such as { tolerance: 1e-9 }`),
);

const languageSettings = z.preprocess(
  (value) => (value === '' || value === null ? {} : value),
  mapping({
    flags: z
      .union([z.array(text), text], expecting('flags'))
      .optional()
      .describe('Added to the language’s own.'),
  }),
);

const sanitize = flag.optional();
const ruleSet = mapping({
  calls: listOf(text, 'a list of functions')
    .optional()
    .describe('Functions and methods, such as sorted or Arrays.sort.'),
  imports: listOf(text, 'a list of modules').optional().describe('Modules, packages or headers.'),
  syntax: listOf(text.meta({ examples: [...CONSTRUCTS] }), 'a list of constructs')
    .optional()
    .describe(`Any of ${CONSTRUCTS.join(', ')}.`),
  in: listOf(text, 'a list of functions')
    .optional()
    .describe('The functions that these rules hold in. Default: everywhere.'),
});
const ruleSets = z
  .union([ruleSet, z.array(ruleSet)], expecting('a mapping such as { syntax: [for] }, or a list of them'))
  .optional();

const group = mapping({
  points: numberWithin(0, 1e9).optional(),
  scoring: z
    .union([oneOf(['each', 'all']), stepSchema], expecting('each, all or a step such as { score: max, of: [GROUP] }'))
    .optional()
    .describe('each: points shared among the cases. all: points × the lowest case score. Or steps.'),
  needs: listOf(text, 'a list of group names').optional().describe('Earlier groups that must be passed whole.'),
  public: flag.optional().describe('Whether students see these cases.'),
  sample: flag.optional().describe('False keeps a public group off the problem’s page: it is seen only in feedback.'),
  limits: groupLimitsSchema.optional(),
  sanitize: sanitize.describe('In C and C++, a bad access, undefined behaviour or a leak is RE.'),
  checker: comparisonSchema.optional().describe('A comparison in place of the problem’s checker.'),
  arguments: words.describe('In place of those of the interactor or, without one, the checker program.'),
  fullScore: z
    .union([numberWithin(1e-9, 1e9), oneOf(['unbounded'])], expecting('a number above 0, or unbounded'))
    .optional()
    .describe('What that program’s score is out of. Default: 1. Steps take an unbounded one as it is.'),
  validators,
});

export const problemSchema = mapping({
  title: text.optional(),
  aliases: listOf(text, 'a list of names').optional().describe('Other names that a solution’s file may have.'),
  limits: limitsSchema.optional(),
  checker: z
    .union(
      [oneOf(COMPARISONS), checkerMapping],
      expecting(`${COMPARISONS.join(', ')} or a mapping such as { tolerance: 1e-9 }`),
    )
    .optional(),
  languages: z
    .union(
      [listOf(text, 'a list of languages'), byName(languageSettings, 'languages')],
      expecting('a list such as [c, cpp]'),
    )
    .optional()
    .describe('The only languages allowed: a list, or by language the flags to add.'),
  main: z
    .union([text, byName(text, 'files by language')], expecting('a file in provided/, or one for each language'))
    .optional()
    .describe('The file in provided/ that starts the program; or one for each language.'),
  include: byName(
    z.union([text, z.array(text)], expecting('a folder, or a list of files')),
    'folders or lists of files by language',
  )
    .optional()
    .describe('By language or as default, folders that are laid over a solution and that students do not see.'),
  constants: byName(text, 'a mapping from names to values')
    .optional()
    .describe('What {{name}} stands for in the problem’s programs, solutions, included files and statements.'),
  constantsInSolutions: flag.optional().describe('False leaves {{name}} as it is in the problem’s own solutions.'),
  processes: flag
    .optional()
    .describe('Whether a solution, and a suite that tests it, may start processes. Default: false.'),
  forbid: ruleSets.describe('What a solution’s source must not have. A breach is CE.'),
  require: ruleSets.describe('What a solution’s source must have. Without it, the solution is CE.'),
  inputFile: text.optional().describe('The file that a program reads in place of standard input, such as input.txt.'),
  outputFile: text.optional().describe('The file that a program writes in place of standard output.'),
  scratch: flag.optional().describe('Give every run a fresh working folder that it may write in.'),
  feedback: mapping({
    hints: flag.optional().describe('Show students the hint of a hidden case that they fail.'),
    counterexample: flag.optional().describe('Find a small input for a student who fails only hidden cases.'),
  }).optional(),
  sanitize: sanitize.describe('Memory checks in C and C++, for every group that does not say otherwise.'),
  function: mapping({
    name: identifier.default('solution'),
    parameters,
    ...method,
  })
    .optional()
    .describe('Present when a solution is a function, not a program.'),
  class: mapping({
    name: identifier,
    // Every object inherits a function of this name.
    constructor: z
      .preprocess((given) => (typeof given === 'function' ? undefined : given), parameters.optional())
      .optional(),
    methods: z.record(
      identifier,
      z.union(
        [mapping({ parameters: parameters.optional(), ...method }), z.literal(''), z.null()],
        expecting('a mapping with parameters and returns'),
      ),
      expecting('a mapping from names to methods'),
    ),
  })
    .optional()
    .describe('Present when a solution is a class, and a case a list of calls.'),
  interactor: mapping({ program: text, protocol, arguments: toolArguments })
    .optional()
    .describe('Present in interactive problems.'),
  passes: numberWithin(2, 1000, true)
    .optional()
    .describe('Present in multi-pass problems: the most times that a solution is run on one case.'),
  interactions: listOf(text, 'a list of files')
    .optional()
    .describe('Sample dialogues, which the server shows in place of the samples’ input and output.'),
  validators,
  reference: listOf(text, 'a path, or a list of paths')
    .optional()
    .describe(
      'The path of the reference, if it is not solutions/reference.<ext>. Of a list, the first that compiles gives the answers.',
    ),
  module: mapping({ name: text, files: z.array(text, expecting('a list of paths')) })
    .optional()
    .describe('Without a reference: the name and files by which cases know a solution. umpire export writes this.'),
  ownFunctions: mapping({ language: text, names: identifiers, helpers: identifiers })
    .optional()
    .describe('Without a reference: the functions that a solution must define itself. umpire export writes this.'),
  groups: byName(group, 'a mapping from group names to their settings').optional(),
  grader: text.optional().describe('A program that steps may call, to fold verdicts and scores into one.'),
  ruledVerdict: stepSchema
    .optional()
    .describe('Steps to a second verdict, which verify also holds against what is expected.'),
  solutions: solutionsSchema.optional(),
});

export type Settings = z.output<typeof problemSchema>;
export type GroupSettings = z.output<typeof group>;
