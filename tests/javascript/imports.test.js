import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

const ROOT = new URL("../../static/js/", import.meta.url);
const PAGES = [
  "common/site.js",
  "common/site-later.js",
  "table/around.js",
  "table/connect.js",
  "table/main.js",
  "table/tv.js",
  "call/check.js",
  "call/join.js",
];

test("no module of the table, the call or chat touches a page when it is imported", async () => {
  const modules = readdirSync(ROOT, { recursive: true }).filter(
    (name) => /^(table|call|chat|common)\/.*\.js$/.test(name) && !PAGES.includes(name),
  );
  assert.ok(modules.includes("table/mount.js"));
  assert.equal(globalThis.document, undefined);
  for (const name of modules) await import(new URL(name, ROOT));
});
