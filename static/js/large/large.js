/** What Large and clear draws its own way. Other scripts reach it through `look`, and never import it. */

import { jumboCard } from "./jumbo-card.js";
import { list, spreadHand } from "./places.js";
import { keepToast } from "./toasts.js";

/** @typedef {typeof LARGE_LOOK} LargeLook */
export const LARGE_LOOK = { jumboCard, list, spreadHand, keepToast };
