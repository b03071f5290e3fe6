/** An answer that is a regular expression. RE2 matches in time proportional to the text, whatever the pattern. */
import type { RE2JS } from 're2js';
import { ValueError } from '../model/values.ts';
import { requireInstalled } from '../storage/install.ts';

/** Every typed answer ends with a newline, which is not meant as part of the pattern. */
export function patternIn(answer: string): string {
  let end = answer.length;
  while (answer[end - 1] === '\n' || answer[end - 1] === '\r') end--;
  return answer.slice(0, end).replaceAll('\r\n', '\n');
}

function adviceOn(part: string): string {
  if (/^\(\?<?[=!]|^\\[1-9k]/.test(part))
    return '; lookaround and backreferences are not supported, and "checker: contains" finds whole words and numbers';
  if (part === '\\Z') return '; write \\z for the end of the output';
  return part === '\\u' ? '; type the letter itself, or write it as \\x{e9}' : '';
}

/** Throws a `ValueError` for a bad pattern. */
export function compilePattern(pattern: string, ignoreCase: boolean): RE2JS {
  const { RE2JS: Engine, RE2JSSyntaxException }: typeof import('re2js') = requireInstalled('re2js');
  try {
    return Engine.compile(pattern, Engine.MULTILINE | (ignoreCase ? Engine.CASE_INSENSITIVE : 0));
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    // The engine puts the flags before the pattern that it quotes.
    const part = (error.getPattern() ?? '').replace(/^\(\?m\)(\(\?i\))?/, '').slice(0, 80);
    const place = part && ` in ${part.replaceAll('\n', '\\n')}`;
    throw new ValueError(`this is not a valid pattern: ${error.getDescription()}${place}${adviceOn(part)}`);
  }
}
