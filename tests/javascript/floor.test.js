import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { cssGaps } from "../../scripts/floor/css.js";

const features = (source) => cssGaps(source).map(({ feature }) => feature);

for (const [source, feature] of [
  ["a { & b { top: 0 } }", "css.selectors.nesting"],
  ["a { b { top: 0 } }", "css.selectors.nesting"],
  ["a { top: 0; .b { top: 0 } }", "css.selectors.nesting"],
  ["a { b:hover { top: 0 } }", "css.selectors.nesting"],
  ["a { @media print { top: 0 } }", "css.selectors.nesting"],
  ["a { --size: min(3cqw, 1px) }", "css.types.length.container_query_length_units"],
  ["@container (min-width: 1px) { a { top: 0 } }", "css.at-rules.container"],
  ["@layer x { a:where(:has(b)) { top: 0 } }", "css.selectors.has"],
  ["@supports (display: grid) { a:has(b) { top: 0 } }", "css.selectors.has"],
  ["@media (width < 9px) { a { top: 0 } }", "css.at-rules.media.range_syntax"],
  ["a { user-select: none }", "css.properties.user-select"],
  ["a { color: color-mix(in srgb, red, blue) }", "css.types.color.color-mix"],
  ["a { overflow: clip }", "css.properties.overflow.clip"],
]) {
  test(`the floor lacks ${source}`, () => assert.ok(features(source).includes(feature)));
}

test("a prefix, or an @supports that asks for the feature, makes it safe", () => {
  assert.deepEqual(features("a { -webkit-user-select: none; user-select: none }"), []);
  assert.deepEqual(features("@supports selector(:has(*)) { a:has(b) { top: 0 } }"), []);
});

test("the check fails, and names each line that the floor cannot run", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "floor-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const kind of ["css", "js"]) mkdirSync(join(folder, "static", kind), { recursive: true });
  copyFileSync("tsconfig.json", join(folder, "tsconfig.json"));
  writeFileSync(join(folder, "static/css/a.css"), "a { text-wrap: balance }\na:has(b) { top: 0 }");
  const lines = [
    "export const fine = [[1].at(-1), { findLast: 1 }.findLast, structuredClone(1)];",
    "[1].findLast(Boolean);",
    "[1].with(0, 2);",
    "AbortSignal.timeout(1);",
    "document.forms[0].requestSubmit();",
    "document.body.checkVisibility();",
    "requestIdleCallback(() => {});",
    "/(?<=a)b/.test('');",
  ];
  writeFileSync(join(folder, "static/js/a.js"), lines.join("\n"));
  const run = spawnSync(process.execPath, [resolve("scripts/floor/check.js")], {
    cwd: folder,
    encoding: "utf8",
  });
  assert.equal(run.status, 1);
  const expected = ["a.css:2", ...lines.slice(1).map((_, index) => `a.js:${index + 2}`)];
  assert.deepEqual(run.stderr.match(/a\.\w+:\d+/g)?.sort(), expected);
});

test("the README states the floor", () => {
  const { browsers } = JSON.parse(readFileSync("scripts/floor/floor.json", "utf8"));
  const { safari, chrome, firefox, samsunginternet_android: samsung } = browsers;
  const floor = `Safari ${safari}, Chrome ${chrome}, Firefox ${firefox} and Samsung Internet ${Number(samsung)}`;
  assert.ok(readFileSync("README.md", "utf8").includes(floor), floor);
});
