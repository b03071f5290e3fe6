/** Serves the single HTML page with its script and styles, all of which are shipped in the package. */
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import staticFiles from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { BUILD_ID, INSTALL_DIR } from '../storage/install.ts';

export const STRICTEST_POLICY = "default-src 'none'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

function page(nonce: string): string {
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Umpire</title><link rel="icon" href="data:,"><link rel="stylesheet" href="app.css?${BUILD_ID}">
<script defer nonce="${nonce}" src="app.js?${BUILD_ID}"></script></head>
<body><noscript>Umpire needs JavaScript.</noscript></body></html>
`;
}

export async function addPages(server: FastifyInstance): Promise<void> {
  server.get('/', { schema: { hide: true } }, (_, reply) => {
    // The editor adds a style element of its own, which the nonce allows.
    const nonce = randomBytes(16).toString('base64');
    const policy = `${STRICTEST_POLICY}; script-src 'nonce-${nonce}'; style-src 'self' 'nonce-${nonce}'; connect-src 'self'; img-src data:`;
    return reply.header('content-security-policy', policy).type('text/html; charset=utf-8').send(page(nonce));
  });
  await server.register(staticFiles, {
    root: join(INSTALL_DIR, 'runner/dist/public'),
    wildcard: false,
    globIgnore: ['*.gz'],
    preCompressed: true,
    immutable: true,
    maxAge: '1y',
  });
}
