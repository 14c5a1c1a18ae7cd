/** Lists each control that shows and is enabled, but whose middle is covered or out of reach, or whose words are cut off. */
// biome-ignore lint/correctness/noUnusedVariables: the page is given this file, and then calls it
function unreachable() {
  const CONTROLS = "button, a[href], summary, select, textarea, input:not([type=hidden])";
  // These cover the table on purpose, until they are closed.
  const PANELS = "#chat, .reaction-tray.open, [aria-expanded=true] + .menu";
  const shows = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && element.offsetWidth > 1;
  const nameOf = (element) =>
    element.ariaLabel || element.textContent.trim().slice(0, 40) || element.name || element.className;

  /** Only as a person could, so a box that hides its overflow stays as it is. Returns how to scroll back. */
  function scrollTo(control) {
    const undo = [];
    for (let box = control.parentElement; box; box = box.parentElement) {
      const isPage = box === document.documentElement;
      if (!isPage && !/auto|scroll/.test(getComputedStyle(box).overflowY)) continue;
      const frame = isPage ? { y: 0, height: innerHeight } : box.getBoundingClientRect();
      const { y, height } = control.getBoundingClientRect();
      undo.push([box, box.scrollTop]);
      box.scrollTop += y + height / 2 - frame.y - frame.height / 2;
    }
    return () => {
      for (const [box, top] of undo) box.scrollTop = top;
    };
  }

  function faultOf(control) {
    const scrollBack = scrollTo(control);
    const [box] = control.getClientRects();
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    scrollBack();
    if (!onTop) return "is out of reach";
    if (!control.contains(onTop)) return `is under ${onTop.className || onTop.localName}`;
    if (box.left < -1 || box.right > innerWidth + 1) return "is cut off";
    const spills =
      control.scrollHeight > control.clientHeight + 3 || control.scrollWidth > control.clientWidth;
    return control.matches(".button") && spills ? "has its words cut off" : null;
  }

  const front =
    [...document.querySelectorAll("dialog[open]")].at(-1) ??
    [...document.querySelectorAll(PANELS)].find(shows) ??
    document;
  // A notice that lets presses through still hides what is under it.
  const notices = [...document.querySelectorAll(".toast:not(.beside), .lost")];
  for (const notice of notices) notice.style.pointerEvents = "auto";
  document.documentElement.dataset.probing = "";
  const faults = [...front.querySelectorAll(CONTROLS)]
    .filter((control) => shows(control) && !control.matches(":disabled, [aria-disabled=true]"))
    .flatMap((control) => {
      const fault = faultOf(control);
      return fault ? [`${nameOf(control)} ${fault}`] : [];
    });
  delete document.documentElement.dataset.probing;
  for (const notice of notices) notice.style.pointerEvents = "";
  return faults;
}
