/** Serves the single HTML page with its script and styles, all of which are shipped in the package. */
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { FastifyInstance } from 'fastify';
import { BUILD_ID, INSTALL_DIR } from '../storage/install.ts';

const ASSETS = { 'app.js': 'text/javascript', 'app.css': 'text/css' };

export const STRICTEST_POLICY = "default-src 'none'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

function page(nonce: string): string {
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Umpire</title><link rel="icon" href="data:,"><link rel="stylesheet" href="app.css?${BUILD_ID}">
<script defer nonce="${nonce}" src="app.js?${BUILD_ID}"></script></head>
<body><nav aria-label="Main"></nav><p id="notice" role="alert"></p><main tabindex="-1"><noscript>Umpire needs JavaScript.</noscript></main></body></html>
`;
}

export function addPages(server: FastifyInstance): void {
  server.get('/', (_, reply) => {
    // The editor adds a style element of its own, which the nonce allows.
    const nonce = randomBytes(16).toString('base64');
    const policy = `${STRICTEST_POLICY}; script-src 'nonce-${nonce}'; style-src 'self' 'nonce-${nonce}'; connect-src 'self'; img-src data:`;
    return reply.header('content-security-policy', policy).type('text/html; charset=utf-8').send(page(nonce));
  });
  for (const [name, type] of Object.entries(ASSETS)) {
    const plain = readFileSync(join(INSTALL_DIR, 'runner/dist', name));
    const packed = gzipSync(plain);
    server.get(`/${name}`, (request, reply) => {
      reply
        .type(`${type}; charset=utf-8`)
        .headers({ 'cache-control': 'max-age=31536000, immutable', vary: 'accept-encoding' });
      return request.headers['accept-encoding']?.includes('gzip')
        ? reply.header('content-encoding', 'gzip').send(packed)
        : reply.send(plain);
    });
  }
}
