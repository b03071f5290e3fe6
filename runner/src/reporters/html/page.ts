import { hash } from 'node:crypto';
import { html, Markup } from './markup.ts';
import style from './style.css?raw';

export const SIGNATURE = '<meta name="generator" content="Umpire">';

/** A page's start. It may load nothing, and run only the given script. */
export function pageStart(title: string, script?: string): string {
  const policy = `default-src 'none'; style-src 'unsafe-inline'${script ? `; script-src 'sha256-${hash('sha256', script, 'base64')}'` : ''}`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">${new Markup(SIGNATURE)}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title><style>${new Markup(style)}</style></head><body>
`.text;
}
