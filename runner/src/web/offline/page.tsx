import '../components/visible-text.ts';
import { hash } from 'node:crypto';
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import style from '../components/style.css?raw';

export const SIGNATURE = '<meta name="generator" content="Umpire">';
export const PAGE_END = '</body></html>\n';

/** A page's start. It may load nothing, and run only the given script. */
export function pageStart(title: string, script?: string): string {
  const policy = `default-src 'none'; style-src 'unsafe-inline'${script ? `; script-src 'sha256-${hash('sha256', script, 'base64')}'` : ''}`;
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">${SIGNATURE}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
${renderToString(<title>{title}</title>)}<style>${style}</style></head><body>
`;
}

/** A whole page that has no script. */
export function plainPage(title: string, body: VNode): string {
  return pageStart(title) + renderToString(body) + PAGE_END;
}
