/** The client of the API. Its types come from the OpenAPI document, and every refusal is thrown as an `ApiError`. */
import createClient, { type ClientPathsWithMethod, type MethodResponse } from 'openapi-fetch';
import type { Paths } from 'umpire-api';

const UNREACHABLE = 'The server cannot be reached. Check your connection, and try again.';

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

// The server may stand under a path of a proxy's.
export const api = createClient<Paths>({ baseUrl: new URL('.', location.href).href, headers: { 'x-umpire': '1' } });

api.use({
  onError: ({ request }) => (request.signal.aborted ? undefined : new ApiError(0, UNREACHABLE)),
  async onResponse({ response }) {
    if (response.ok) return;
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
