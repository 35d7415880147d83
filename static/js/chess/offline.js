// Says so while htmx cannot refresh the page, which would otherwise just stand still.

const notice = document.querySelector("#offline");

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  // A request that a newer one replaced has neither succeeded nor failed.
  if (detail.successful) notice.hidden = true;
});
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => (notice.hidden = false));
}
