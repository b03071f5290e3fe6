/** The limits on a solution that is sent to the server. The pages check them too, to say so at once. */

export const MAX_FILES = 50;
export const MAX_TEXT_BYTES = 256 * 1024;
const MAX_NAME_BYTES = 200;
/** A part that began with a dot, a dash or an @ could leave its folder, or be taken for a compiler's option. */
const PART = /^[\p{L}\p{N}_]([\p{L}\p{M}\p{N}_ .+()-]*[\p{L}\p{M}\p{N}_+)-])?$/u;

/** Why files cannot have these names side by side, if they cannot. */
export function faultOfNames(names: string[]): string | undefined {
  for (const [at, name] of names.entries()) {
    if (new TextEncoder().encode(name).length > MAX_NAME_BYTES)
      return `a file’s name may have at most ${MAX_NAME_BYTES} bytes`;
    if (!name.split('/').every((part) => PART.test(part)))
      return `${JSON.stringify(name)} cannot be a file’s name: start with a letter, a digit or _, go on with those or . + - ( ) and spaces, and put / after a folder`;
    const own = `${name.toLowerCase()}/`;
    const clash = names.slice(0, at).find((earlier) => {
      const other = `${earlier.toLowerCase()}/`;
      return own.startsWith(other) || other.startsWith(own);
    });
    if (clash !== undefined) return `"${name}" and "${clash}" cannot both be files of one solution`;
  }
  return undefined;
}
