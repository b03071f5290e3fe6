import { escapeMarkup } from '../../../reporters/text.ts';

/** HTML that is known to be safe. Anything else that goes into `html` is escaped. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Child = Markup | string | number | false | null | undefined | Child[];

function rendered(child: Child): string {
  if (child instanceof Markup) return child.text;
  if (Array.isArray(child)) return child.map(rendered).join('');
  return typeof child === 'string' ? escapeMarkup(child) : typeof child === 'number' ? String(child) : '';
}

export function html(parts: TemplateStringsArray, ...children: Child[]): Markup {
  return new Markup(children.reduce<string>((text, child, at) => text + rendered(child) + parts[at + 1], parts[0]));
}
