/** The entry point of Look back. */

import { lookBack } from "./look-back.js";
import { defineScreen } from "./screen.js";

defineScreen("swipe-look-back", lookBack);
