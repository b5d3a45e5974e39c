// What the teacher asks of a learner, or has done, on every page of theirs.
import { openSocket } from "./api.js";
import { redraw } from "./redraw.js";
import { localiseTimes } from "./times.js";
import { find } from "./ui.js";

const retryDelay = 1000;
const board = find("#class-notices");

// A lost connection leaves the notices up: the watch may still be going on.
function connect() {
  const socket = openSocket("/class/notices");
  socket.onmessage = ({ data }) => redraw(board, data);
  socket.onclose = () => setTimeout(connect, retryDelay);
}

connect();
localiseTimes(document);
document.addEventListener("htmx:afterSwap", () => localiseTimes(document));
