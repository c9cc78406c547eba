import { TOOLS } from "../src/tools/catalog.ts";
import { jsonSchemaOf } from "../src/tools/tool.ts";
import { scenarioSchema } from "../src/tour/scenario/schema.ts";

/** What docs/scenario.schema.json holds. */
export const SCENARIO_SCHEMA = scenarioSchema(TOOLS.map((tool) => ({ ...tool, input: jsonSchemaOf(tool) })));

if (import.meta.main) console.log(JSON.stringify(SCENARIO_SCHEMA, null, 2));
