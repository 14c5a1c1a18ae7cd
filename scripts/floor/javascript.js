/** Finds what scripts use that the floor lacks. The type checker tells an array's `with` from any other. */

/** @import {Gap} from "./support.js" */
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { entry, lacking } from "./support.js";

const BUILT_IN = /\/lib\.[\w.]+\.d\.ts$/;
/** Syntax that `tsc` accepts for ES2022, and that came late to Safari. @type {[number, RegExp, string][]} */
const SYNTAX = [
  [SyntaxKind.ClassStaticBlockDeclaration, /^/, "javascript.classes.static.initialization_blocks"],
  [SyntaxKind.RegularExpressionLiteral, /\(\?<[=!]/, "javascript.regular_expressions.lookbehind_assertion"],
];

/**
 * Where MDN may list a member. TypeScript's `ObjectConstructor` and `ReadonlyArray` are its `Object` and `Array`.
 * @param {string} owner
 * @param {string} name
 */
function memberPaths(owner, name) {
  const type = owner
    .replace(/^Readonly|Constructor$/, "")
    .replace(/^(\w+Iterator|IteratorObject)$/, "Iterator");
  const script = /\dArray$|ClampedArray$/.test(type) ? "TypedArray" : type;
  const listed = name.replace(/^on([a-z]+)$/, "$1_event");
  return [
    `api.${type}.${listed}`,
    ...[`javascript.builtins.${script}.${name}`, `javascript.builtins.Intl.${type}.${name}`],
  ];
}

/** @param {string} name */
const globalPaths = (name) => [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];

/**
 * @param {any} node an identifier
 * @param {any} symbol
 * @param {any} checker
 */
function featureOf(node, symbol, checker) {
  if (!symbol?.declarations.some((/** @type {any} */ each) => BUILT_IN.test(each.path))) return undefined;
  const { parent } = node;
  if (parent.kind !== SyntaxKind.PropertyAccessExpression || parent.name !== node) {
    return globalPaths(symbol.name).find(entry);
  }
  // TypeScript declares some members on mixins, such as ParentNode, which MDN lists under each class.
  const held = checker.getNonNullableType(checker.getTypeAtLocation(parent.expression)).getSymbol()?.name;
  const owners = [
    symbol.getParent()?.name,
    held,
    ...(/Element$/.test(held) ? ["HTMLElement", "Element"] : []),
  ];
  const paths = owners.filter(Boolean).flatMap((owner) => memberPaths(owner, symbol.name));
  const receiver = parent.expression.text;
  const globals = ["window", "globalThis"].includes(receiver) ? globalPaths(symbol.name) : [];
  return [`api.${receiver}.${symbol.name}_static`, ...paths, ...globals].find(entry);
}

/** @type {(file: any, checker: any) => Gap[]} */
function gapsIn(file, checker) {
  /** @type {[any, string | undefined][]} */
  const used = [];
  /** @type {any[]} */
  const names = [];
  const visit = (/** @type {any} */ node) => {
    if (node.kind === SyntaxKind.Identifier) names.push(node);
    for (const [kind, text, feature] of SYNTAX) {
      if (node.kind === kind && text.test(node.text)) used.push([node, feature]);
    }
    node.forEachChild(visit);
  };
  visit(file);
  const symbols = checker.getSymbolAtLocation(names);
  for (const [index, node] of names.entries()) used.push([node, featureOf(node, symbols[index], checker)]);
  return used.flatMap(([node, feature]) => {
    const browsers = feature ? lacking(feature) : [];
    return feature && browsers.length
      ? [{ feature, browsers, line: file.text.slice(0, node.end).split("\n").length }]
      : [];
  });
}

/**
 * @param {string} config the absolute path of a tsconfig.json
 * @returns {[string, Gap[]][]} for each of its scripts
 */
export function scriptGaps(config) {
  const api = new API();
  try {
    const [{ program, checker, parsedCommandLine }] = api
      .createSnapshot({ openProjects: [config] })
      .getProjects();
    return parsedCommandLine.fileNames
      .filter((name) => name.endsWith(".js"))
      .map((name) => [name, gapsIn(program.getSourceFile(name), checker)]);
  } finally {
    api.close();
  }
}
