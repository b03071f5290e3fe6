/** The client of the API. Its types come from the OpenAPI document, and every refusal is thrown as an `ApiError`. */
import createClient, { type ClientPathsWithMethod, type MethodResponse } from 'openapi-fetch';
import type { Paths } from 'umpire-api';

const UNREACHABLE = 'The server cannot be reached. Check your connection, and try again.';
const SIGNED_OUT = 'You are signed out, so that was not done. Try it again to sign in.';
const FAILED = 'Something went wrong on the server. Try again, and tell whoever runs it if this goes on.';

export class ApiError extends Error {
  /** 0 if no answer came. */
  readonly status: number;
  readonly retrySeconds?: number;

  constructor(status: number, message: string, retrySeconds?: number) {
    super(message);
    this.status = status;
    this.retrySeconds = retrySeconds;
  }
}

let account: string | undefined;
let signInAgain: () => Promise<boolean> = async () => false;

/** Names the account that this tab shows. `renew` asks its user to sign in again, and tells whether they did. */
export function actAs(key: string | undefined, renew: () => Promise<boolean>): void {
  account = key;
  signInAgain = renew;
}

export function currentAccount(): string | undefined {
  return account;
}

/** A request that finds its user signed out waits while they sign in again, so that the page keeps all that was typed. */
export async function send(request: Request): Promise<Response> {
  const own = account;
  // Tabs share one cookie, so the server is told whose page this is.
  if (own) request.headers.set('x-umpire-account', own);
  for (;;) {
    const response = await fetch(request.clone());
    const isSigningOut = request.method === 'DELETE' && request.url.endsWith('/api/session');
    if (response.status !== 401 || !own || own !== account || isSigningOut || !(await signInAgain())) return response;
  }
}

// The server may stand under a path of a proxy's.
export const api = createClient<Paths>({
  baseUrl: new URL('.', location.href).href,
  headers: { 'x-umpire': '1' },
  fetch: send,
});

api.use({
  onError: ({ request }) => (request.signal.aborted ? undefined : new ApiError(0, UNREACHABLE)),
  async onResponse({ response }) {
    if (response.ok) return;
    if (response.status === 401) throw new ApiError(401, SIGNED_OUT);
    if (response.status === 500) throw new ApiError(500, FAILED);
    const { error = UNREACHABLE } = await response.json().catch(() => ({}));
    throw new ApiError(response.status, error, Number(response.headers.get('retry-after')) || undefined);
  },
});

export type Answer<
  Method extends 'get' | 'post' | 'put' | 'delete',
  Path extends ClientPathsWithMethod<typeof api, Method>,
> = MethodResponse<typeof api, Method, Path>;

export async function dataOf<Data>(call: Promise<{ data?: Data }>): Promise<Data> {
  return (await call).data as Data;
}

/** Whether the server or the way to it is down, so that the same request may work later. */
export function isOutage(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status >= 502);
}
