/** Sentences in the page's language and in a preset's words. See docs/developers/words.md. */

/**
 * @typedef {object} English
 * @property {Record<string, Record<string, string>>} presets each preset's own sentences, by Swipe's
 * @property {object} cards
 * @property {Record<string, {name: string, plural: string, one: string, some: string}>} cards.ranks
 * @property {Record<string, string>} cards.suits
 * @property {Record<string, string>} cards.numbers
 *
 * @typedef {object} Translation
 * @property {string} locale
 * @property {(count: number) => number} plural
 * @property {Record<string, string[]>} forms
 *
 * @typedef {Record<string, string | number>} Args
 * @typedef {ReturnType<typeof wordsFor>} Words
 */

const PLACEHOLDER = /%\((\w+)\)s|%%/g;
/** en-GB lists have no comma before "and". @type {Translation} */
const UNTRANSLATED = { locale: "en-GB", plural: (count) => Number(count !== 1), forms: {} };

/** @type {{english: English, translation: Translation} | undefined} */
let catalogue;

/**
 * Sets the catalogue in tests. A page has its own embedded.
 * @param {English} english
 * @param {Translation} [translation]
 */
export function useCatalogue(english, translation = UNTRANSLATED) {
  catalogue = { english, translation };
}

function loaded() {
  catalogue ??= {
    english: JSON.parse(globalThis.document?.getElementById("words")?.textContent ?? '{"presets": {}}'),
    translation: /** @type {any} */ (globalThis).swipeTranslation ?? UNTRANSLATED,
  };
  return catalogue;
}

/**
 * @param {string} text
 * @param {Args} [args]
 */
const fill = (text, args = {}) => text.replace(PLACEHOLDER, (_, name) => (name ? String(args[name]) : "%"));

/** @param {string} preset */
export function wordsFor(preset) {
  /**
   * @param {string} context
   * @param {string} one
   * @param {string} [many]
   * @param {number} [count]
   */
  function find(context, one, many = one, count = undefined) {
    const { english, translation } = loaded();
    const prefix = context && `${context}|`;
    const own = (/** @type {string} */ text) => english.presets[preset]?.[prefix + text] ?? text;
    const forms = translation.forms[prefix + own(one)];
    return forms?.[count === undefined ? 0 : translation.plural(count)] ?? own(count === 1 ? one : many);
  }

  const words = {
    /** @type {(text: string, args?: Args) => string} */
    gettext: (text, args) => fill(find("", text), args),

    /** @type {(context: string, text: string, args?: Args) => string} */
    pgettext: (context, text, args) => fill(find(context, text), args),

    /** @type {(one: string, many: string, count: number, args?: Args) => string} */
    ngettext: (one, many, count, args) => fill(find("", one, many, count), { count, ...args }),

    /**
     * A sentence with elements in it, as children to append.
     * @template Part
     * @param {string} text
     * @param {Record<string, Part | string>} args
     */
    richtext: (text, args) =>
      find("", text)
        .split(/%\((\w+)\)s/)
        .map((piece, at) => (at % 2 ? args[piece] : fill(piece))),

    /** @returns {string} */
    game: () => words.pgettext("game", "Swipe"),

    /** Two to ten in words, and the rest in digits. @type {(count: number) => string} */
    number(count) {
      const word = loaded().english.cards.numbers[count];
      return word ? find("number", word) : String(count);
    },

    /** A rank's name, as in "King" or "Kings". @type {(rank: string, form?: "name" | "plural") => string} */
    rank: (rank, form = "name") => find("card", loaded().english.cards.ranks[rank][form]),

    /** A number of cards, as in "a King" or "two Nines". @type {(rank: string, count: number) => string} */
    some(rank, count) {
      const { one, some } = loaded().english.cards.ranks[rank];
      return fill(find("card", one, some, count), { number: words.number(count) });
    },

    /** A card's name, as in "9 of hearts", "Ace of spades" or "Joker". @type {(card: string) => string} */
    card([rank, suit]) {
      if (rank === "X") return words.rank(rank);
      const name = "AJQK".includes(rank) ? words.rank(rank) : rank === "T" ? "10" : rank;
      return fill(find("card", loaded().english.cards.suits[suit]), { rank: name });
    },
  };
  return words;
}

/** For text that is the same under every preset. */
export const { gettext, pgettext, ngettext, richtext } = wordsFor("swipe");

/** For `Intl`: the page's language, in the browser's region if it gives one. */
export function locale() {
  const own = loaded().translation.locale;
  return globalThis.navigator?.languages?.find((each) => each.startsWith(`${own.split("-")[0]}-`)) ?? own;
}

/** Joins items as in "Ann, Bob and Cy". @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(loaded().translation.locale).format(items);

/** Reads the server's JSON, translating the "(guest)" after a name. Chat stays as typed. @param {string} json */
export function parseWithNames(json) {
  /** @type {(key: string, value: unknown) => unknown} */
  const translated = (key, value) =>
    // Translators: After the name of someone who is not the account or the robot of that name.
    typeof value === "string" && key !== "text" ? value.replaceAll("(guest)", gettext("(guest)")) : value;
  return JSON.parse(json, json.includes("(guest)") ? translated : undefined);
}

/** For a phrase that starts a line. @param {string} text */
export const capitalised = (text) => text.charAt(0).toLocaleUpperCase(locale()) + text.slice(1);
