/**
 * Makes a table's page light enough that many fit on two cores. It runs after call_spy.js. The page keeps its
 * own code and layout, but paints nothing, and tells all but the named people that it takes no call.
 */

// biome-ignore lint/correctness/noUnusedVariables: tests/support/calls.py calls it
function standIn(names) {
  const unseen = new CSSStyleSheet();
  unseen.replaceSync("html { opacity: 0 } * { animation: none !important; transition: none !important }");
  document.adoptedStyleSheets = [unseen];

  // The quickest timer only marks who is speaking.
  const repeat = setInterval;
  window.setInterval = (run, wait) => repeat(wait < 200 && spy.isThin ? () => {} : run, wait);

  spy.rawSound = true;
  spy.alters = ({ to, data }) => {
    const { seats, watchers } = spy.state();
    const them = [...seats, ...watchers].find(({ peer }) => peer === to);
    if (names.includes(them?.name)) return;
    // Counting each other's cameras, they ask for the frames that a whole call would. A thin page has no use for that.
    Object.assign(data.side, { unable: true, mic: false, cam: data.side.cam && !spy.isThin });
  };
}
