/** Gives a unit test the card phrases and the presets' sentences, which a page would carry. */

import { readFileSync } from "node:fs";
import { useCatalogue } from "../../static/js/common/words.js";

const read = (name) => JSON.parse(readFileSync(new URL(`../../wording/${name}.json`, import.meta.url)));

useCatalogue({ cards: read("cards"), presets: read("presets") });
