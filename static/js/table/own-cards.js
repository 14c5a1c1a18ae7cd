/** Gives a player's page its hand and its yellow button. */

import { live } from "./main.js";
import { player } from "./player/player.js";

live.surface.classList.remove("empty-handed");
live.table.add(player);
