/** What MDN's data says of a feature in the oldest supported browsers. */

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const data = require("@mdn/browser-compat-data");
/** @type {{browsers: Record<string, string>, allowed: Record<string, string[]>}} */
const floor = require("./floor.json");

/** @typedef {{feature: string, line: number, browsers: string[]}} Gap */

/** @param {string} feature a path in the data, such as `css.selectors.has` */
export const entry = (feature) => feature.split(".").reduce((node, key) => node?.[key], data);

/** @type {(version: string, other: string) => boolean} */
const isAtMost = (version, other) =>
  /^≤?\d/.test(version) && version.replace("≤", "").localeCompare(other, "en", { numeric: true }) <= 0;

/**
 * The floor's browsers that lack a feature. One that the data does not list is lacked by none.
 * @param {string} feature
 * @param {string[]} [prefixes] those that it is also written with
 */
export function lacking(feature, prefixes = []) {
  const support = entry(feature)?.__compat?.support ?? {};
  const has = (/** @type {string} */ browser, /** @type {string} */ version) =>
    [support[browser]]
      .flat()
      .some(
        (way) =>
          !way.flags &&
          !way.alternative_name &&
          (!way.prefix || prefixes.includes(way.prefix)) &&
          isAtMost(String(way.version_added), version) &&
          !isAtMost(String(way.version_removed), version),
      );
  return Object.entries(floor.browsers)
    .filter(([browser, version]) => support[browser] && !has(browser, version))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}

/** Allowing a feature allows its values and members too. @param {string} feature */
export const isAllowed = (feature) =>
  Object.values(floor.allowed)
    .flat()
    .some((allowed) => `${feature}.`.startsWith(`${allowed}.`));
