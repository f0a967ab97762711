import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv, { type ValidateFunction } from "ajv";
import addFormats from "ajv-formats";

type Schema = {
  $ref?: string;
  type?: string;
  format?: string;
  enum?: unknown[];
  nullable?: boolean;
  required?: string[];
  properties?: Record<string, Schema>;
};
type Parameter = { $ref?: string; name: string; schema: Schema };
type Response = { $ref?: string; content?: Record<string, { schema: Schema }> };
type Operation = { parameters: Parameter[]; responses: Record<string, Response> };

const file = createRequire(import.meta.url).resolve("@octokit/openapi/generated/api.github.com.json");
const description = JSON.parse(readFileSync(file, "utf8")) as { paths: Record<string, { get: Operation }> };

function resolve<T extends { $ref?: string }>(part: T): T {
  const path = part.$ref?.split("/").slice(1);
  return path ? (path.reduce((parent: object, name) => Reflect.get(parent, name), description) as T) : part;
}

const ajv = addFormats(
  new Ajv({
    strict: false,
    logger: false,
    validateSchema: false,
    inlineRefs: false,
    code: { optimize: false },
  }),
);
const named = new Set<string>();
const validators = new Map<Schema, ValidateFunction>();

/** Gives Ajv only the schemas that this one refers to. All of GitHub's would take it seconds. */
function forAjv(schema: Schema): Schema {
  return JSON.parse(JSON.stringify(schema), (_, value) => {
    if (typeof value?.$ref === "string") {
      const name = value.$ref.split("/").at(-1);
      if (!named.has(name) && named.add(name)) ajv.addSchema(forAjv(resolve(value)), name);
      return { $ref: name };
    }
    // OpenAPI lets `nullable` stand without a type, and Ajv does not.
    if (!value?.nullable || value.type) return value;
    const { nullable: _nullable, ...rest } = value;
    return { anyOf: [rest, { type: "null" }] };
  });
}

const BLANKS: Record<string, unknown> = {
  uri: "https://example.org/",
  "date-time": "2020-01-01T00:00:00Z",
  string: "",
  integer: 0,
  number: 0,
  boolean: false,
  array: [],
};

function complete(reference: Schema, given: unknown): unknown {
  const schema = resolve(reference);
  if (given === null || (given === undefined && schema.nullable)) return null;
  if (!schema.properties)
    return given ?? schema.enum?.[0] ?? BLANKS[schema.format ?? ""] ?? BLANKS[schema.type ?? ""];
  const fields = (given ?? {}) as Record<string, unknown>;
  const names = [
    ...(schema.required ?? []),
    ...Object.keys(fields).filter((name) => fields[name] !== undefined),
  ];
  return Object.fromEntries(
    names.map((name) => {
      const property = schema.properties?.[name];
      if (!property) throw new Error(`GitHub's description has no field ${name} here.`);
      return [name, complete(property, fields[name])];
    }),
  );
}

/** An object of GitHub's named schema: the given fields, and blanks for the others that it requires. */
export function make(name: string, fields: object) {
  return complete({ $ref: `#/components/schemas/${name}` }, fields);
}

function check(schema: Schema, value: unknown, what: string) {
  const validate = validators.get(schema) ?? ajv.compile(forAjv(schema));
  validators.set(schema, validate);
  if (!validate(value))
    throw new Error(`${what} breaks GitHub's description: ${ajv.errorsText(validate.errors)}`);
}

/** Throws unless the description allows this request and this reply. */
export function checkExchange(route: string, query: URLSearchParams, status: number, reply: unknown) {
  const operation = description.paths[route]?.get;
  const response = operation?.responses[status];
  if (!response) throw new Error(`GitHub's description has no ${status} for GET ${route}.`);
  for (const [name, value] of query) {
    // The description leaves out the cursor in `Link` headers.
    if (name === "after") continue;
    const parameter = operation.parameters.map(resolve).find((candidate) => candidate.name === name);
    if (!parameter) throw new Error(`GET ${route} takes no ${name}.`);
    check(parameter.schema, parameter.schema.type === "integer" ? Number(value) : value, name);
  }
  const schema = resolve(response).content?.["application/json"]?.schema;
  if (!schema) throw new Error(`GitHub's description has no JSON for ${status} of GET ${route}.`);
  check(schema, reply, `The reply to ${route}`);
}
