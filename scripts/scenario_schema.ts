/** The JSON Schema of a scenario file, for editors. */
import { CODES } from "../src/core/failure.ts";
import { STEP_TOOLS } from "../src/tools/catalog.ts";
import { jsonSchemaOf } from "../src/tools/tool.ts";
import { BUILT_IN, NAME } from "../src/tour/scenario/template.ts";
import { FORMAT_VERSION } from "../src/tour/scenario/write.ts";
import { LIMITS } from "../src/tour/scenario/yaml.ts";

type Schema = Record<string, unknown>;

interface DescribedTool {
  name: string;
  description: string;
  input: Schema;
}

function argumentsOf({ description, input }: DescribedTool): Schema {
  const orReference = (schema: Schema): Schema =>
    !schema.enum && [schema.type].flat().includes("string")
      ? schema
      : { anyOf: [schema, { $ref: "#/definitions/reference" }] };
  const properties = Object.entries(input.properties as Record<string, Schema>);
  return {
    description,
    ...input,
    type: input.required ? "object" : ["object", "null"],
    properties: Object.fromEntries(properties.map(([name, schema]) => [name, orReference(schema)])),
    additionalProperties: false,
  };
}

function scenarioSchema(tools: DescribedTool[]): Schema {
  const step = {
    type: "object",
    properties: {
      ...Object.fromEntries(tools.map((tool) => [tool.name, argumentsOf(tool)])),
      as: { description: "A name for the record that is open after this step.", type: "string", pattern: NAME.source },
      made: {
        description: "By model, a name or null for each record that the run has made so far, oldest first.",
        type: "object",
        additionalProperties: { type: ["string", "array"], items: { type: ["string", "null"] } },
      },
      fails: { description: "The code that the step must be refused with.", enum: CODES },
    },
    additionalProperties: false,
    oneOf: tools.map(({ name }) => ({ required: [name] })),
  };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "odoo-hands scenario",
    type: "object",
    properties: {
      $schema: { type: "string" },
      version: { const: FORMAT_VERSION },
      name: { type: "string" },
      variables: {
        description: "The default of each variable, or null for one that has to be given.",
        type: ["object", "null"],
        propertyNames: { pattern: NAME.source, not: { enum: BUILT_IN } },
        additionalProperties: { type: ["string", "number", "boolean", "null"] },
      },
      steps: { type: "array", items: step, minItems: 1, maxItems: LIMITS.steps },
    },
    required: ["version", "steps"],
    additionalProperties: false,
    definitions: { reference: { type: "string", pattern: "^\\$\\{[^}]+\\}$" } },
  };
}

/** What docs/scenario.schema.json holds. */
export const SCENARIO_SCHEMA = scenarioSchema(STEP_TOOLS.map((tool) => ({ ...tool, input: jsonSchemaOf(tool) })));

if (import.meta.main) console.log(JSON.stringify(SCENARIO_SCHEMA, null, 2));
