/** Escape closes one thing: a dialog, or else a panel. Whatever comes after them finds the key prevented. */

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

/** Safari ends an input method's word before the key that ended it, which then has only its code to show for it. @param {KeyboardEvent} event */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
