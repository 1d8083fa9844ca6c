/** Turns the output of `python -m replayer.contract` into TypeScript. `--check` only compares. */

import { readFileSync, writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import openapiTypescript, { astToString } from "openapi-typescript";

const HEADER = "// Generated from the Python source by `make types`. Do not edit.\n\n";

const { openapi, constants } = await json(process.stdin);
const types = await openapiTypescript(openapi, {
  alphabetize: true,
  defaultNonNullable: false,
  emptyObjectsUnknown: true,
  rootTypes: true,
  rootTypesNoSchemaPrefix: true,
});
const files = {
  // Pydantic gives each field its own name as a title, which says nothing.
  "src/api/schema.d.ts": astToString(types).replace(/^ *\/\*\* [A-Z][\w ]* \*\/\n/gm, ""),
  "src/api/constants.ts": Object.entries(constants)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value, null, 2)} as const;\n`)
    .join(""),
};

for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) writeFileSync(path, HEADER + text);
  else if (readFileSync(path, "utf8") !== HEADER + text) {
    console.error(`frontend/${path} is out of date. Run \`make types\`.`);
    process.exitCode = 1;
  }
}
