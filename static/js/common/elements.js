/**
 * Runs `start` for each element with this tag as it is put in, by the dialog too.
 * @type {(tag: string, start: (element: HTMLElement) => unknown) => void}
 */
export function whenShown(tag, start) {
  class Shown extends HTMLElement {
    connectedCallback() {
      start(this);
    }
  }
  customElements.define(tag, Shown);
}
