/** Motion and sound. A table is whole without them, so they can come after its first cards. */

/** @import {PartMaker} from "../mount.js" */
import { celebration } from "./celebration.js";
import { flash } from "./flash.js";
import { reactions } from "./reactions.js";
import { sound } from "./sound.js";
import { travel } from "./travel.js";

/** @type {PartMaker} */
export const effects = (table) =>
  [travel, flash, sound, celebration, reactions].flatMap((make) => make(table));
