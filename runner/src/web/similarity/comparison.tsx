/** A pair's evidence: its two sources side by side, what they share, and where its score stands. */
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../model/errors.ts';
import type { ProblemSimilarity, Region, SimilarPair } from '../../model/similarity.ts';
import { Histogram, standingText } from './histogram.tsx';
import type { Names } from './names.ts';
import { colourOf, Side } from './side.tsx';

/** Gives a source by its path in the report. */
export type TextOf = (path: string) => Promise<string | undefined>;

const SIDES = ['a', 'b'] as const;
const ODDITY_KINDS = { comment: 'Comment', name: 'Name', literal: 'Value' };
const STEP_KEYS = new Map([
  ['n', 1],
  ['p', -1],
]);

function pathsOf({ regions, oddities }: SimilarPair, side: 'a' | 'b'): string[] {
  return [...new Set([...regions, ...oddities].map((region) => region[side].path))];
}

interface ComparisonProps {
  pair: SimilarPair;
  problem: ProblemSimilarity;
  names: Names;
  textOf: TextOf;
}

export function Comparison({ pair, problem, names, textOf }: ComparisonProps): VNode {
  const { regions, oddities } = pair;
  const [files, setFiles] = useState<{ path: string; text?: string }[][]>();
  const [fault, setFault] = useState<string>();
  const [choice, setChoice] = useState<{ region?: Region }>({ region: regions[0] });
  useEffect(() => {
    const read = (side: 'a' | 'b'): Promise<{ path: string; text?: string }[]> =>
      Promise.all(pathsOf(pair, side).map(async (path) => ({ path, text: await textOf(path) })));
    Promise.all(SIDES.map(read)).then(setFiles, (error: unknown) => setFault(messageOf(error)));
  }, []);
  useEffect(() => {
    const onKey = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
      const step = STEP_KEYS.get(key);
      if (!step || ctrlKey || metaKey || altKey) return;
      setChoice(({ region }) => {
        const at = regions.indexOf(region as Region);
        return { region: at < 0 ? regions[0] : regions.at((at + step) % regions.length) };
      });
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  const chooser = (region: Region): { 'aria-pressed': boolean; onClick(): void } => ({
    'aria-pressed': region === choice.region,
    onClick: () => setChoice({ region }),
  });
  return (
    <div class="comparison">
      <div class="findings">
        <div>
          <Histogram problem={problem} score={pair.score} label="This pair:" />
          <small>{standingText(problem, pair.score)}</small>
        </div>
        <div class="oddities">
          <h3>Rare things that both have ({oddities.length})</h3>
          {oddities.length === 0 && <p class="quiet">None were found.</p>}
          <ul>
            {oddities.map((oddity) => (
              <li>
                <button type="button" {...chooser(oddity)}>
                  {ODDITY_KINDS[oddity.kind]} <code>{names.text(oddity.text)}</code>{' '}
                  <small>{oddity.sharedBy > 2 ? `in ${oddity.sharedBy} solutions` : 'only in these two'}</small>
                </button>
              </li>
            ))}
          </ul>
        </div>
      </div>
      <div class="matches">
        {regions.length > 0 ? 'Matches' : 'No lines match.'}
        {regions.map((region, at) => (
          <button type="button" class={colourOf(at)} aria-label={`Match ${at + 1}`} {...chooser(region)}>
            {at + 1}
          </button>
        ))}
        {regions.length > 1 && <small class="step-keys">Press n for the next and p for the previous.</small>}
      </div>
      {fault && <p role="alert">The sources could not be loaded: {fault}</p>}
      <div class="sides">
        {files?.map((own, at) => (
          <Side
            title={names.person(pair[SIDES[at]])}
            files={own}
            regions={regions.map((region) => region[SIDES[at]])}
            chosen={choice.region?.[SIDES[at]]}
            choose={(region) => setChoice({ region: regions[region] })}
            {...{ names, choice }}
          />
        ))}
      </div>
    </div>
  );
}
