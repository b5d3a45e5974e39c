// Shows the server's times in the reader's own time zone.
import { findAll } from "./ui.js";

/** @param {Intl.DateTimeFormatOptions} parts */
const format = (parts) => new Intl.DateTimeFormat("en-GB", { hour: "2-digit", minute: "2-digit", ...parts });

const zoned = format({ weekday: "short", day: "numeric", month: "short", year: "numeric", timeZoneName: "short" });
const clock = format({ second: "2-digit" });
const brief = format({ day: "numeric", month: "short" });

/** @param {ParentNode} root */
export function localiseTimes(root) {
  for (const time of findAll("time[datetime]", root)) {
    const at = new Date(time.getAttribute("datetime") ?? "");
    if (Number.isNaN(at.getTime())) continue;
    time.textContent = ("zoned" in time.dataset ? zoned : "clock" in time.dataset ? clock : brief).format(at);
  }
}
