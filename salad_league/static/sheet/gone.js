// At the address of a sheet that is gone, this shows what the phone still holds for it.
import { draw } from "./dom.js";
import { Sheet } from "./sheet.js";
import { unsentView } from "./unsent-view.js";

const sheet = Sheet.asLastSeen(location.pathname);
if (sheet) draw(document.getElementById("left-over"), unsentView(sheet));
