/** The text on a page that has plain letters, which the pseudo-language leaves in nothing that it marks. */

// biome-ignore lint/correctness/noUnusedVariables: pseudo.py calls it in the page.
function unmarked(selector, allowed) {
  const found = new Set();
  const check = (text, where) => {
    const rest = allowed.reduce((left, word) => left.replaceAll(word, ""), text ?? "");
    if (/[A-Za-z]/.test(rest)) found.add(`${where}: ${text.trim()}`);
  };
  const root = document.querySelector(selector);
  check(document.title, "title");
  for (const element of [root, ...root.querySelectorAll("*")]) {
    if (element.closest("script, style, noscript, defs, [translate=no]")) continue;
    const tag = element.localName;
    for (const name of ["aria-label", "aria-description", "aria-valuetext", "title", "placeholder", "alt"]) {
      check(element.getAttribute(name), `${tag}[${name}]`);
    }
    if (element.matches("input[type=submit], input[type=button]")) check(element.value, tag);
    // A card's index stays A, J, Q or K in every language, and a text area holds what was typed.
    if (element.closest("playing-card, textarea")) continue;
    for (const node of element.childNodes) if (node.nodeType === Node.TEXT_NODE) check(node.data, tag);
  }
  return [...found];
}
