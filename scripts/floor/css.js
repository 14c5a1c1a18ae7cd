/** Finds what a stylesheet uses that the floor lacks. */

/** @import {Gap} from "./support.js" */
import { parse, walk } from "css-tree";
import { entry, lacking } from "./support.js";

/** MDN lists these units by family. @type {[RegExp, string][]} */
const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
];
const FUNCTION_FAMILIES = ["", "color.", "image.", "gradient.", "basic-shape.", "easing-function."];

/**
 * The paths in MDN's data that one node may stand for.
 * @param {any} node
 * @param {any} within the walker's context
 * @returns {string[]}
 */
function featuresOf(node, { atrule, declaration, rule }) {
  const property = `css.properties.${declaration?.property}`;
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`, ...(rule ? ["css.selectors.nesting"] : [])];
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Feature":
      return [`css.at-rules.${atrule.name}.${node.name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return declaration ? [`${property}.${node.name}`] : [];
    case "Dimension":
      return [`css.types.length.${UNITS.find(([start]) => start.test(node.unit))?.[1] ?? node.unit}`];
    case "Function":
      return [
        ...FUNCTION_FAMILIES.map((family) => `css.types.${family}${node.name}`),
        ...(node.children.first?.name === "from" ? ["css.types.color.rgb.relative_syntax"] : []),
      ];
    default:
      return [];
  }
}

/** The vendor prefixes that a declaration's property also has in its block. @type {(within: any) => string[]} */
function prefixesBeside({ block, declaration }) {
  const written = block?.children.toArray().map((/** @type {any} */ each) => each.property) ?? [];
  return ["-webkit-", "-moz-"].filter((prefix) => written.includes(prefix + declaration?.property));
}

/**
 * A feature is free to use inside an `@supports` that asks for it.
 * @param {string} source
 * @returns {Gap[]}
 */
export function cssGaps(source) {
  /** @type {Gap[]} */
  const gaps = [];
  /** What each enclosing `@supports` asks for. @type {string[][]} */
  const asked = [];
  const isSupports = (/** @type {any} */ node) => node?.type === "Atrule" && node.name === "supports";
  const tree = parse(source, {
    positions: true,
    parseCustomProperty: true,
    // This parser reads a nested rule only if it starts with `&`. Biome has already refused real mistakes.
    onParseError: (/** @type {any} */ { line }) =>
      gaps.push({ feature: "css.selectors.nesting", line, browsers: lacking("css.selectors.nesting") }),
  });
  walk(tree, {
    enter(/** @type {any} */ node) {
      if (isSupports(node)) asked.push([]);
      const within = { ...this, declaration: node.type === "Declaration" ? node : this.declaration };
      for (const feature of featuresOf(node, within).filter(entry)) {
        if (this.atrulePrelude && isSupports(this.atrule)) asked.at(-1)?.push(feature);
        const browsers = asked.flat().includes(feature) ? [] : lacking(feature, prefixesBeside(within));
        if (browsers.length) gaps.push({ feature, line: node.loc.start.line, browsers });
      }
    },
    leave(/** @type {any} */ node) {
      if (isSupports(node)) asked.pop();
    },
  });
  return gaps;
}
