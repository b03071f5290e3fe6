/** A problem as it is read: its statement, its rules and its samples. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatMemory, formatTime } from '../../../model/units.ts';
import { expectedLabel } from '../../../reporters/details.ts';
import { Block } from '../../components/evidence.tsx';
import type { LanguageView, ProblemView } from './shapes.ts';
import { keep, recall } from './storage.ts';

interface SampleProps {
  sample: ProblemView['samples'][number];
  number: number;
  interactive: boolean;
}

function Sample({ sample, number, interactive }: SampleProps): VNode {
  const files = (verb: string, texts: Record<string, string> = {}): VNode[] =>
    Object.entries(texts).map(([name, text]) => <Block label={`${verb} ${name}`} text={text || '(empty)'} />);
  const byLanguage = (label: string, texts: Record<string, string> = {}): VNode[] =>
    Object.entries(texts).map(([id, text], _, all) => (
      <Block label={all.length > 1 ? `${label} (${id})` : label} text={text} />
    ));
  return (
    <div class="sample">
      <Block label={`Sample arguments ${number}`} text={sample.arguments === '' ? '(none)' : sample.arguments} />
      {byLanguage(`Sample code ${number}`, sample.code)}
      {files('Given', sample.files)}
      <Block
        label={interactive ? `The judge’s secret in sample ${number}` : `Sample input ${number}`}
        text={sample.input}
      />
      <Block
        label={sample.comparison ? `Output ${number}, expected${expectedLabel(sample)}` : `Sample output ${number}`}
        text={sample.output}
      />
      {files('Writes', sample.writes)}
      {byLanguage('Raises', sample.raises)}
      <Block label="Exit code" text={sample.exit} />
      <Block label={`Sample interaction ${number}`} text={sample.interaction} />
    </div>
  );
}

function nameOfLocale(code: string): string | undefined {
  return /^[a-z]{2,3}$/.test(code) ? new Intl.DisplayNames(code, { type: 'language' }).of(code) : code;
}

export function Statement({ problem, language }: { problem: ProblemView; language?: LanguageView }): VNode {
  const { statements, title, rules, samples, interactive, passes } = problem;
  const codes = Object.keys(statements);
  // Two public groups may have the same case.
  const distinct = [...new Map(samples.map((sample) => [JSON.stringify(sample), sample])).values()];
  const [wanted, setWanted] = useState(recall('statement') ?? '');
  const code = [wanted, navigator.language.slice(0, 2), 'en'].find((one) => codes.includes(one)) ?? codes[0];
  const choose = (chosen: string): void => {
    keep('statement', chosen);
    setWanted(chosen);
  };
  return (
    <>
      <div class="filters">
        <span class="quiet">
          {language &&
            `${language.timeMs === null ? 'A time that is not yet set' : formatTime(language.timeMs)} and ${formatMemory(language.memoryKb)} in ${language.name}`}
        </span>
        {codes.length > 1 && (
          <select
            id="locale"
            aria-label="Statement language"
            value={code}
            onChange={({ currentTarget }) => choose(currentTarget.value)}
          >
            {codes.map((one) => (
              <option value={one}>{nameOfLocale(one)}</option>
            ))}
          </select>
        )}
      </div>
      {code === undefined ? (
        <h1>{title}</h1>
      ) : (
        <article lang={code} dangerouslySetInnerHTML={{ __html: statements[code] }} />
      )}
      {rules.map((rule) => (
        <p>
          <strong>{rule}</strong>
        </p>
      ))}
      {interactive && (
        <p class="quiet">Your program talks with the judge. Flush your output before you read a reply.</p>
      )}
      {passes && <p class="quiet">Your program is started afresh for each pass, up to {passes} times on one case.</p>}
      {distinct.map((sample, at) => (
        <Sample sample={sample} number={at + 1} interactive={interactive} />
      ))}
    </>
  );
}
