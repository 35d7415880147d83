// The Call Inspector's dialog. The server renders the calls of one ply at a time.

import { note } from "./insight.js";

const dialog = document.querySelector("dialog.inspector");
const calls = dialog.querySelector("#calls");

dialog.onclick = ({ target }) => target === dialog && dialog.close();
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  calls.addEventListener(failure, () => calls.replaceChildren(note("The calls could not be loaded. Close this and try again.")));
}

export const isInspecting = () => dialog.open;

export function inspect(ply) {
  if (!dialog.open) {
    calls.replaceChildren(note("Loading the calls…"));
    dialog.showModal();
  }
  // A failure is shown by the listeners above.
  htmx.ajax("GET", `${dialog.dataset.calls}${ply}/`, { source: calls, target: calls }).catch(() => {});
}
