/** Lists text that is cut off, spills from its control, lies on other text, or breaks in the middle of a word. */
// biome-ignore lint/correctness/noUnusedVariables: the page is given this file, and then calls it
function textFaults() {
  const faults = new Set();
  const root = document.querySelector("dialog[open]") ?? document.body;
  for (const frame of [document.documentElement, root]) {
    if (frame.scrollWidth > frame.clientWidth + 1) faults.add("it scrolls sideways");
  }
  const words = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const holder = texts.currentNode.parentElement;
    const isUnread = holder.closest(".visually-hidden, playing-card, textarea, select");
    if (isUnread || !holder.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const around = holder.closest("button, a.button, label, th, td, li, .panel")?.getBoundingClientRect();
    const slides = holder.closest(".scroll-x, .home-games ul");
    const shortener = [holder.parentElement, holder].find(
      (each) => getComputedStyle(each).textOverflow === "ellipsis" && each.clientWidth > 0,
    );
    const range = new Range();
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/\S+@\S+|[\p{L}\d]+/gu)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      const lines = new Set([...range.getClientRects()].map((part) => Math.round(part.top))).size;
      if (lines > 1 && !word.includes("@")) faults.add(`"${word}" is broken`);
      const whole = range.getBoundingClientRect();
      const right = Math.min(whole.right, shortener?.getBoundingClientRect().right ?? Infinity);
      // A line's box is taller than its letters.
      const [top, bottom] = [whole.top + whole.height / 4, whole.bottom - whole.height / 4];
      const box = { left: whole.left, right, top, bottom };
      if (right <= box.left) continue;
      if (!slides && (box.left < -1 || right > innerWidth + 1)) faults.add(`"${word}" is off the screen`);
      const spills =
        around && (box.left < around.left - 1 || right > around.right + 1 || bottom > around.bottom);
      if (spills && !slides) faults.add(`"${word}" leaves its box`);
      if (lines === 1 && !slides) words.push({ word, ...box });
    }
  }
  words.sort((a, b) => a.top - b.top);
  words.forEach((a, index) => {
    for (let next = index + 1; words[next]?.top < a.bottom; next++) {
      const b = words[next];
      if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1)
        faults.add(`"${a.word}" lies on "${b.word}"`);
    }
  });
  return [...faults];
}
