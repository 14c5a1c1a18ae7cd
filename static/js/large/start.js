/** Runs before every other script on a page that is served with Large and clear on. */

import { look } from "../common/prefs.js";
import { LARGE_LOOK } from "./large.js";

look.large = LARGE_LOOK;
