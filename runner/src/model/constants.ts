/** Fills in each `{{name}}` and `{{name.variant}}` that is known. Others stay, as they may be code. */
export function withConstants(text: string, constants: Record<string, string> = {}): string {
  return text.replace(/\{\{(\w+(?:\.\w+)?)\}\}/g, (whole, written: string) => {
    const name = written.replace(/\.value$/, '');
    return Object.hasOwn(constants, name) ? constants[name] : whole;
  });
}
