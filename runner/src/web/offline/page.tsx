import '../components/visible-text.ts';
import { hash } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import base from '../components/base.css?raw';
import result from '../components/result.css?raw';
import table from '../components/table.css?raw';
import style from './style.css?raw';

export const SIGNATURE = '<meta name="generator" content="Umpire">';
export const PAGE_END = '</body></html>\n';

/** A page's start. It may load nothing, and run only the given script. */
export function pageStart(title: string, script?: string, ownStyle = ''): string {
  const policy = `default-src 'none'; style-src 'unsafe-inline'${script ? `; script-src 'sha256-${hash('sha256', script, 'base64')}'` : ''}`;
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">${SIGNATURE}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
${renderToString(<title>{title}</title>)}<style>${base}${table}${result}${style}${ownStyle}</style></head><body>
`;
}

/** A whole page that has no script. */
export function plainPage(title: string, body: VNode): string {
  return pageStart(title) + renderToString(body) + PAGE_END;
}

/** A value that the page's script can unpack by its id. */
export function packed(id: string, value: unknown): string {
  return `<script type="text/plain" id="${id}">${deflateRawSync(JSON.stringify(value), { level: 1 }).toString('base64')}</script>\n`;
}
