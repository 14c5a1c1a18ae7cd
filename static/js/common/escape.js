/** Makes Escape close a panel, unless a dialog is open or another panel has already handled the key. */

/**
 * @param {() => boolean} isOpen
 * @param {() => unknown} close
 * @param {AbortSignal} [signal]
 */
export function closeOnEscape(isOpen, close, signal) {
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || event.defaultPrevented || isComposing(event)) return;
      if (!isOpen() || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      close();
    },
    { capture: true, signal },
  );
}

/**
 * Whether an input method is composing. Safari clears `isComposing` too early, but still gives key code 229.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
