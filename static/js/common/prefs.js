/** Settings kept per device. Where the browser refuses storage they last as long as the page. */

/**
 * While Large and clear is on, `large` is its way of drawing. The document hears "look" when that changes.
 * @type {{large: import("../large/large.js").LargeLook | null}}
 */
export const look = { large: null };

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback also stands in for a stored value of another type
 * @returns {Value}
 */
export function pref(name, fallback) {
  const value = unsaved.has(name) ? unsaved.get(name) : stored(name);
  return value != null && (fallback == null || typeof value === typeof fallback) ? value : fallback;
}

/**
 * @param {string} name
 * @param {unknown} value anything that JSON can hold
 */
export function setPref(name, value) {
  try {
    localStorage.setItem(`swipe.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/** @param {string} name */
function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`swipe.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {(storage: Storage) => unknown} use is skipped where the browser refuses storage */
export function withTabStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // Nothing that is kept for a tab is needed to play.
  }
}
