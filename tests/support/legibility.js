/** Measures each piece of text as it is drawn. legibility.py calls these. */
// biome-ignore lint/correctness/noUnusedVariables: the page is given this file, and then calls it
function legibility() {
  /** A capital's share of its font's size, by which a card's drawn rank counts as text. */
  const CAPITAL = 0.72;
  const FIELDS = "input:not([type=checkbox], [type=radio], [type=range], [type=file]), select, textarea";
  const NO_INK = new CSSStyleSheet();
  NO_INK.replaceSync(`*, ::before, ::after, ::placeholder { -webkit-text-fill-color: transparent !important }
    svg text, playing-card svg { visibility: hidden !important }`);
  // A moving picture would differ between the two photographs, as letters do. It is made white.
  // So would a blinking caret, which is hidden.
  const NO_VIDEO = new CSSStyleSheet();
  NO_VIDEO.replaceSync(`video { filter: brightness(0) invert(1) !important }
    * { caret-color: transparent !important }`);
  const says = (text) => /[\p{L}\d]/u.test(text);
  const around = (element) => (element ? [element, ...around(element.parentElement)] : []);

  const clipped = new Map([[null, false]]);
  function isClipped(element) {
    if (!clipped.has(element)) {
      const { clipPath, overflow } = getComputedStyle(element);
      const isFlat =
        overflow === "hidden" && element.checkVisibility() && element.getBoundingClientRect().height < 2;
      clipped.set(element, isFlat || clipPath === "inset(50%)" || isClipped(element.parentElement));
    }
    return clipped.get(element);
  }

  const shows = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !isClipped(element);

  /** The words of one element, each with its size in pixels and what it is drawn within. */
  function* textsOf(element) {
    const sizeOf = (part) => Number.parseFloat(getComputedStyle(element, part).fontSize);
    const node = [...element.childNodes].find((each) => each instanceof Text && says(each.data));
    if (element.matches(FIELDS)) yield { text: element.value || element.placeholder, size: sizeOf() };
    else if (element.matches("#large playing-card > svg > :first-child")) {
      const size =
        ((element.getBBox().height + Number(element.getAttribute("stroke-width"))) * scaleOf(element)) /
        CAPITAL;
      yield { text: element.closest("playing-card").ariaLabel, size };
    } else if (node) {
      const within = new Range();
      within.selectNode(node);
      yield { text: node.data.trim(), size: sizeOf() * scaleOf(element), within };
    }
    for (const part of ["::before", "::after"]) {
      const { content, display } = getComputedStyle(element, part);
      if (/^("|counter)/.test(content) && display !== "none")
        yield { text: content, size: sizeOf(part), part };
    }
  }

  function scaleOf(element) {
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    return Math.hypot(a, b);
  }

  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const texts = [...front.querySelectorAll("*")]
    .filter(shows)
    .flatMap((element) => [...textsOf(element)].map((text) => ({ within: element, ...text, element })))
    .filter(({ text, size }) => size > 0 && says(text ?? ""));

  const nameOf = ({ element, text }) =>
    `"${text.slice(0, 30)}" in .${element.closest("[class]")?.getAttribute("class")}`;

  /** Texts of one kind have the same colours, so that one of them is measured for all. */
  function kindOf({ element, part }) {
    const marks = ["class", "data-kind", "aria-pressed", "aria-disabled", "aria-current", "disabled"];
    const chain = around(element).map((each) => [each.localName, ...marks.map((m) => each.getAttribute(m))]);
    return `${getComputedStyle(element, part).color} ${part} ${chain.flat().filter(Boolean)}`;
  }

  async function pixels(png) {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
    pen.drawImage(image, 0, 0);
    return ({ x, y, width, height }) =>
      pen.getImageData(...[x, y, width + 1, height + 1].map((each) => each * devicePixelRatio)).data;
  }

  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const LINEAR = Array.from({ length: 256 }, (_, value) => linear(value / 255));
  /** WCAG's relative luminance, plus its 0.05 for flare. */
  const light = (data, at) =>
    0.2126 * LINEAR[data[at]] + 0.7152 * LINEAR[data[at + 1]] + 0.0722 * LINEAR[data[at + 2]] + 0.05;

  /** The fullest ink against the worst of what lies under the letters. Null for text that is covered. */
  function contrast(inked, bare) {
    const ratio = (a, b) => Math.max(a / b, b / a);
    const marked = [];
    for (let at = 0; at < inked.length; at += 4) {
      const ink = light(inked, at);
      const ground = light(bare, at);
      if (ratio(ink, ground) > 1.2) marked.push({ ink, ground, ratio: ratio(ink, ground) });
    }
    if (marked.length < 12) return null;
    const fullest = marked.reduce((a, b) => (b.ratio > a.ratio ? b : a));
    const solid = marked.filter((each) => each.ratio - 1 > (fullest.ratio - 1) / 4);
    return solid.reduce((least, { ground }) => Math.min(least, ratio(fullest.ink, ground)), 21);
  }

  let waiting = [];
  let inView = [];
  const scrolls = new Map();
  const isInView = ({ within, element }) => {
    const { left, top, right, bottom } = within.getBoundingClientRect();
    const frames = around(element).filter((each) => scrolls.has(each) && each !== document.documentElement);
    return [
      new DOMRect(0, 0, innerWidth, innerHeight),
      ...frames.map((each) => each.getBoundingClientRect()),
    ].every(
      (frame) => left >= frame.left && right <= frame.right && top >= frame.top && bottom <= frame.bottom,
    );
  };

  return {
    smallerThan(least) {
      if (!texts.length) throw new Error("The page shows no text.");
      const small = texts.filter(({ size }) => size < least - 0.05);
      return [...new Set(small.map((text) => `${nameOf(text)} is ${text.size.toFixed(1)} px`))].sort();
    },
    /** Returns the kinds of text that are new. */
    begin(known) {
      const kinds = new Map(texts.map((text) => [kindOf(text), text]));
      for (const kind of JSON.parse(known)) kinds.delete(kind);
      waiting = [...kinds.values()];
      for (const box of waiting.flatMap(({ element }) => around(element))) {
        if (/auto|scroll/.test(getComputedStyle(box).overflow) || box === document.documentElement)
          scrolls.set(box, [box.scrollLeft, box.scrollTop]);
      }
      return [...kinds.keys()];
    },
    /** Brings more of the text into view. Once there is none, it scrolls back and returns false. */
    next() {
      const [first] = waiting;
      if (!first) {
        for (const [box, place] of scrolls) box.scrollTo(...place);
        document.adoptedStyleSheets = [];
      } else if (!isInView(first)) first.element.scrollIntoView({ block: "center" });
      inView = waiting.filter((text) => text === first || isInView(text));
      waiting = waiting.filter((text) => !inView.includes(text));
      return Boolean(first);
    },
    ink(isOn) {
      document.adoptedStyleSheets = isOn ? [NO_VIDEO] : [NO_VIDEO, NO_INK];
    },
    async contrasts(pictures) {
      const [inked, bare] = await Promise.all(pictures.map(pixels));
      return inView.map((text) => {
        const [box = new DOMRect()] = text.within.getClientRects();
        // A name that is cut short goes on, unseen, under whatever is beside it.
        if (getComputedStyle(text.element).textOverflow === "ellipsis")
          box.width = Math.min(box.width, text.element.getBoundingClientRect().right - box.x - 1);
        return [nameOf(text), contrast(inked(box), bare(box))];
      });
    },
  };
}
