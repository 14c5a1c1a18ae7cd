/** The entry point of /learn/. */

import { lesson } from "./lesson.js";
import { defineScreen } from "./screen.js";

defineScreen("swipe-lesson", lesson);
