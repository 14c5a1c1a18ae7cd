/** What every page runs after its own scripts, since the page can be drawn without it. */

import { watchScriptsArrive } from "./arrival.js";
import { watchDialogs } from "./closing.js";
import { importModules, startDialog } from "./dialog.js";
import { watchForcedDark } from "./forced-dark.js";
import { watchLanguage } from "./language.js";

watchScriptsArrive();
watchForcedDark();
startDialog();
watchDialogs();
watchLanguage();
importModules(document);
