/** Runs before a page's own scripts, and knows nothing of them, so that it times any release alike. */

window.timings = { cards: [], tap: [], state: [] };

/** An urgent task posted from an animation frame is the first to run once that frame has been painted. */
function whenPainted(kind, since) {
  const note = () => timings[kind].push(performance.now() - since);
  requestAnimationFrame(() => scheduler.postTask(note, { priority: "user-blocking" }));
}

/** While a page loads, arriving files go before any posted task, so here the browser says when the frame showed. */
function whenFirstPainted() {
  const within = performance.now();
  new PerformanceObserver((frames, observer) => {
    const frame = frames.getEntries().find(({ startTime, duration }) => startTime + duration >= within);
    if (!frame) return;
    observer.disconnect();
    timings.cards.push(frame.presentationTime);
  }).observe({ type: "long-animation-frame" });
}

new MutationObserver((_, observer) => {
  if (!document.querySelector("#hand playing-card")) return;
  observer.disconnect();
  requestAnimationFrame(whenFirstPainted);
}).observe(document, { childList: true, subtree: true });

let liftedAt = 0;
const picks = new MutationObserver(() => {
  picks.disconnect();
  whenPainted("tap", liftedAt);
});

/** Done as the finger lands, so that the stopwatch adds little to what it times. */
function watchHand() {
  picks.observe(document.querySelector("#hand"), { attributeFilter: ["aria-pressed"], subtree: true });
}

function noteLift({ timeStamp }) {
  liftedAt = timeStamp;
}

addEventListener("pointerdown", watchHand, true);
addEventListener("pointerup", noteLift, true);

window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => {
      if (data.includes('"events":[{')) whenPainted("state", performance.now());
    });
  }
};
