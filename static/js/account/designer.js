/** The avatar designer. The form's radios are the design; every picture is that design with one change. */

import { el, find, findAll } from "../common/dom.js";

/** @typedef {Record<string, string>} Look A digit for each part. */

const NONE = "0";
/** For each part, the changes that take off whatever would hide it. @type {Record<string, Look>} */
const UNCOVER = {
  hair: { hat: NONE },
  hair_colour: { hat: NONE },
  eyes: { glasses: NONE },
  mouth: { facial_hair: NONE },
};
const EXTRAS = ["facial_hair", "hat", "glasses"];
const CHANCE_OF_AN_EXTRA = 0.25;

class AvatarDesigner extends HTMLElement {
  /** Only pictures on screen are fetched: there are a hundred, and each choice changes them all. */
  #inView = /** @type {Set<Element>} */ (new Set());
  #watcher = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) this.#inView.add(target);
        else this.#inView.delete(target);
      }
      this.#draw();
    },
    { rootMargin: "100px" },
  );

  constructor() {
    super();
    this.addEventListener("change", () => this.#draw());
    // Unlike `change`, this fires for a tap on the hairstyle that is already chosen under a hat.
    this.addEventListener("click", ({ target }) => {
      if (!(target instanceof Element)) return;
      const start = target.closest("[data-start]");
      if (start) this.#choose(changeOf(start));
      else if (target.closest("[data-surprise]")) this.#choose(this.#surprise());
      else if (target.matches("[name=hair]")) this.#choose(UNCOVER.hair);
    });
  }

  connectedCallback() {
    for (const picture of findAll(".designer-picture", this)) this.#watcher.observe(picture);
  }

  disconnectedCallback() {
    this.#watcher.disconnect();
  }

  /** @param {Look} change */
  #choose(change) {
    for (const [part, digit] of Object.entries(change)) {
      /** @type {HTMLInputElement} */ (find(`[name=${part}][value="${digit}"]`, this)).checked = true;
    }
    this.#draw();
  }

  #surprise() {
    /** @type {Look} */
    const look = {};
    for (const group of findAll("[data-part]", this)) {
      const part = group.dataset.part ?? "";
      const radios = /** @type {HTMLInputElement[]} */ (findAll("input", group));
      const isLeftOut = EXTRAS.includes(part) && Math.random() > CHANCE_OF_AN_EXTRA;
      look[part] = isLeftOut ? NONE : radios[Math.floor(Math.random() * radios.length)].value;
    }
    return look;
  }

  #draw() {
    const chosen = /** @type {HTMLInputElement[]} */ (findAll("input:checked", this));
    const look = Object.fromEntries(chosen.map(({ name, value }) => [name, value]));
    // Without a hat its colour would change nothing.
    find("[data-part=hat_colour]", this).hidden = look.hat === NONE;
    this.#show(find("[data-preview]", this), look);
    for (const picture of this.#inView) {
      const image = picture.firstElementChild ?? picture.appendChild(el("img", { alt: "" }));
      this.#show(image, { ...look, ...changeOf(picture.parentElement ?? picture) });
    }
  }

  /**
   * @param {Element} image
   * @param {Look} look
   */
  #show(image, look) {
    const address = `${this.dataset.pictures}?design=${this.dataset.version}${Object.values(look).join("")}`;
    if (image.getAttribute("src") !== address) image.setAttribute("src", address);
  }
}

/**
 * @param {Element} choice A starting point's button, or a radio's label.
 * @returns {Look}
 */
function changeOf(choice) {
  const radio = choice.querySelector("input");
  if (!radio) return JSON.parse(choice.getAttribute("data-start") ?? "{}");
  return { ...UNCOVER[radio.name], [radio.name]: radio.value };
}

customElements.define("avatar-designer", AvatarDesigner);
