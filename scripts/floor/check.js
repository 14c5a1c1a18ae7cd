/** Fails when the CSS or JavaScript under the working folder uses what a browser in floor.json lacks. */

import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { cssGaps } from "./css.js";
import { scriptGaps } from "./javascript.js";
import { isAllowed } from "./support.js";

const sheets = readdirSync("static/css", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".css"))
  .map((name) => resolve("static/css", name));
const files = [
  ...sheets.map((path) => /** @type {const} */ ([path, cssGaps(readFileSync(path, "utf8"))])),
  ...scriptGaps(resolve("tsconfig.json")),
];
const faults = files.flatMap(([path, gaps]) =>
  gaps
    .filter(({ feature }) => !isAllowed(feature))
    .map(
      ({ feature, line, browsers }) =>
        `${relative("", path)}:${line}: ${feature} is not in ${browsers.join(", ")}`,
    ),
);

if (faults.length) {
  console.error([...new Set(faults)].join("\n"));
  console.error(
    "Write it another way or, if nothing breaks without it, allow it in scripts/floor/floor.json.",
  );
  process.exitCode = 1;
}
