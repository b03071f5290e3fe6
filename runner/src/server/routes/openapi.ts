import * as z from 'zod';
import { installedVersion } from '../../storage/install.ts';
import { type Route, SESSION_COOKIE } from './route.ts';

function schemaOf(type: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(type, { io, unrepresentable: 'any' });
  return schema;
}

function asJson(schema: object): object {
  return { 'application/json': { schema } };
}

function operationOf({ method, path, access, summary, input, output, status = 200 }: Route): object {
  const inPath = Array.from(path.matchAll(/:(\w+)/g), ([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const taken = input && schemaOf(input, 'input');
  const inQuery = Object.entries((method === 'GET' && taken?.properties) || {}).map(([name, schema]) => ({
    name,
    in: 'query',
    schema,
  }));
  return {
    summary,
    tags: [access],
    security: access === 'anyone' ? [] : [{ token: [] }, { session: [] }],
    parameters: [...inPath, ...inQuery],
    ...(taken && method !== 'GET' ? { requestBody: { required: true, content: asJson(taken) } } : {}),
    responses: {
      [status]: {
        description: 'Done',
        content: output ? asJson(schemaOf(output, 'output')) : { 'application/octet-stream': {} },
      },
      default: { description: 'Refused', content: asJson(schemaOf(z.object({ error: z.string() }), 'output')) },
    },
  };
}

export function openApiOf(routes: Route[]): Record<string, unknown> {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  const session = {
    type: 'apiKey',
    in: 'cookie',
    name: SESSION_COOKIE,
    description: 'Any request but a GET also needs the header X-Umpire: 1',
  };
  return {
    openapi: '3.1.0',
    info: { title: 'Umpire', version: installedVersion(), description: 'Each operation’s tag says who may call it.' },
    paths,
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' }, session } },
  };
}
