/** Runs before a page's own scripts, and knows nothing of them, so that it times any release alike. */

const LONG_TASK_MS = 100;

window.timings = { cards: [], tap: [], play: [], state: [] };

let busyUntil = 0;
new PerformanceObserver((tasks) => {
  for (const { startTime, duration } of tasks.getEntries()) {
    if (duration > LONG_TASK_MS) busyUntil = startTime + duration;
  }
}).observe({ type: "longtask" });

const fetched = () => performance.getEntries().filter(({ transferSize }) => transferSize > 0);
const calmAt = () => Math.max(timings.cards[0] ?? performance.now(), busyUntil);

window.quietFor = () => performance.now() - Math.max(calmAt(), ...fetched().map((file) => file.responseEnd));

window.loading = () => ({
  calm: [calmAt()],
  files: [fetched().length],
  kilobytes: [fetched().reduce((sum, file) => sum + file.transferSize, 0) / 1000],
});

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

const flights = new MutationObserver(() => {
  flights.disconnect();
  whenPainted("play", liftedAt);
});

/** Done as the finger lands, so that the stopwatch adds little to what it times. */
function watch({ target }) {
  if (target.closest("#action")) flights.observe(document.querySelector("#travel"), { childList: true });
  else picks.observe(document.querySelector("#hand"), { attributeFilter: ["aria-pressed"], subtree: true });
}

function noteLift({ timeStamp }) {
  liftedAt = timeStamp;
}

addEventListener("pointerdown", watch, true);
addEventListener("pointerup", noteLift, true);

window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => {
      if (data.includes('"events":[{')) whenPainted("state", performance.now());
    });
  }
};
