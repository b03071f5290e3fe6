/** What users' scripts and files can name, a line each. A release's lines must be found in every later one. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { read } from './umpire.ts';

function commandLines(command, before = []) {
  const words = [...before, command.name()];
  const options = command.options.flatMap(({ flags, argChoices = [] }) => {
    const flag = flags.replace(/<.*>/, 'VALUE');
    return [flag, ...argChoices.map((choice) => `${flag} ${choice}`)];
  });
  return [
    words.join(' '),
    ...options.map((option) => `${words.join(' ')} ${option}`),
    ...command.commands.flatMap((inner) => commandLines(inner, words)),
  ];
}

/** Each key and each listed value of a JSON schema, by its path, whichever alternative has it. */
function keysOf(schema, path) {
  if (typeof schema !== 'object') return [];
  const { properties = {}, additionalProperties, items, anyOf = [], oneOf = [], allOf = [] } = schema;
  return [
    ...(schema.enum ?? []).map((value) => `${path}=${value}`),
    ...Object.entries(properties).flatMap(([key, inner]) => [`${path}.${key}`, ...keysOf(inner, `${path}.${key}`)]),
    ...keysOf(additionalProperties, `${path}.*`),
    ...keysOf(items, `${path}[]`),
    ...[...anyOf, ...oneOf, ...allOf].flatMap((inner) => keysOf(inner, path)),
  ];
}

function routeLines({ paths }) {
  const keysIn = (part, path) => keysOf(part?.content?.['application/json']?.schema, path);
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { parameters = [], requestBody, responses }]) => {
      const route = `${method.toUpperCase()} ${path}`;
      return [
        ...parameters.filter((one) => one.in === 'query').map(({ name }) => `${route} ?${name}`),
        ...keysIn(requestBody, `${route} body`),
        ...Object.entries(responses)
          .filter(([status]) => status !== 'default')
          .flatMap(([status, reply]) => [`${route} ${status}`, ...keysIn(reply, `${route} ${status}`)]),
      ];
    }),
  );
}

export function surfaceOf(root, program, exitCodes, library, openApi) {
  const schemas = readdirSync(join(root, 'schemas'));
  const lines = [
    ...commandLines(program),
    ...Object.entries(exitCodes).map(([name, code]) => `exit ${name} ${code}`),
    ...Object.keys(library).map((name) => `export ${name}`),
    ...Object.keys(parse(read(root, 'action.yml')).inputs).map((name) => `action ${name}`),
    ...schemas.flatMap((name) => keysOf(JSON.parse(read(root, 'schemas', name)), name.split('.')[0])),
    ...routeLines(openApi),
  ];
  return [...new Set(lines)];
}
