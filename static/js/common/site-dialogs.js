/** What every page runs after its own scripts, since nobody opens a dialog before the page has been drawn. */

import { watchDialogs } from "./closing.js";
import { importModules, startDialog } from "./dialog.js";
import { watchLanguage } from "./language.js";

startDialog();
watchDialogs();
watchLanguage();
importModules(document);
