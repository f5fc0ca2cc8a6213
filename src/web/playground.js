// The playground. Each of its three parts has one model, and all on screen is a function of that.
//
// | File | Job |
// |---|---|
// | `visit.js` | The loop: an action gives a new model, the service is asked, and the page is drawn |
// | `router.js` | Which part is on show, and the browser's history |
// | `explore/`, `play/`, `worksheet/` | A part each: its model and address, its actions, its view |
// | `controls.js`, `report.js`, `diagram.js` | What their views are made of |
// | `exercises.js`, `puzzle-links.js` | Where the puzzles of Play and Worksheets come from |
// | `api.js`, `refusal.js` | Calls to the service, and its errors in the page's words |
//
// No rule of chess is here. The service judges every move and draws every picture.

import { explore } from "./explore/part.js";
import { play } from "./play/part.js";
import { start } from "./router.js";
import { worksheet } from "./worksheet/part.js";

start({ explore, drill: play, worksheet });
