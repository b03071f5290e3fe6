/** Writes the types of the pages' API client, from the server's OpenAPI document. */
import { join } from 'node:path';
import { compile, type JSONSchema } from 'json-schema-to-typescript';
import type { App } from '../src/server/app.ts';
import { makeServer } from '../src/server/http.ts';
import { writeWhole } from '../src/storage/files.ts';
import { INSTALL_DIR } from '../src/storage/install.ts';

type Content = { content: Record<string, { schema: JSONSchema }> };

interface Operation {
  parameters?: { name: string; in: string; required?: boolean; schema: JSONSchema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

function objectOf<Value>(values: Record<string, Value>, schemaOf: (value: Value) => JSONSchema): JSONSchema {
  const properties = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, schemaOf(value)]));
  return { type: 'object', properties, required: Object.keys(values) };
}

function contentOf({ content }: Content): JSONSchema {
  return objectOf({ content }, (types) => objectOf(types, ({ schema }) => schema));
}

/** In the shape that openapi-fetch takes. */
function operationOf({ parameters = [], requestBody, responses }: Operation): JSONSchema {
  const properties: Record<string, JSONSchema> = {};
  for (const place of new Set(parameters.map((parameter) => parameter.in))) {
    const own = parameters.filter((parameter) => parameter.in === place);
    properties[place] = {
      ...objectOf(Object.fromEntries(own.map(({ name, schema }) => [name, schema])), (schema) => schema),
      required: own.filter(({ required }) => required).map(({ name }) => name),
    };
  }
  const parts = {
    parameters: { type: 'object', properties, required: properties.path ? ['path'] : [] } as JSONSchema,
    responses: objectOf(responses, contentOf),
    ...(requestBody && { requestBody: contentOf(requestBody) }),
  };
  return objectOf(parts, (schema) => schema);
}

// Only handlers use the app, and none runs here.
const server = await makeServer({} as App, false);
await server.ready();
const paths = server.swagger().paths as Record<string, Record<string, Operation>>;
const types = await compile(
  objectOf(paths, (methods) => objectOf(methods, operationOf)),
  'Paths',
  {
    bannerComment: "import type * as umpire from 'umpire-judge';",
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    format: false,
  },
);
writeWhole(join(INSTALL_DIR, 'runner/generated/api.ts'), types.replace(/"(2\d\d)":/g, '$1:'));
