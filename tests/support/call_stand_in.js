/**
 * Makes a table's page light enough that many fit on two cores. It runs after call_spy.js. The page keeps its
 * own code and layout, but paints nothing, and calls only the named people.
 */

// biome-ignore lint/correctness/noUnusedVariables: tests/support/calls.py calls it
function standIn(names) {
  const unseen = new CSSStyleSheet();
  unseen.replaceSync("html { opacity: 0 } * { animation: none !important; transition: none !important }");
  document.adoptedStyleSheets = [unseen];

  spy.rawSound = true;
  spy.callOnly(names);
}
