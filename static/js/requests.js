// What holds for every htmx request. One that fails says so, as the page would otherwise just stand still.

const UNANSWERED = "The server is not answering, so this page may be out of date. No game is lost. Try again in a moment.";
const BY_STATUS = {
  400: "That request was not valid. Reload the page and try again.",
  403: "That is not allowed, or this page has expired. Reload it and try again.",
  404: "That is no longer here. Reload the page.",
  500: "Something broke on the server, so this page may be out of date. Reload it and try again.",
};
const READING_MS = 8000;

const notice = document.getElementById("failure");
let keepUntil = 0;

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    const text = BY_STATUS[detail.xhr.status] ?? UNANSWERED;
    if (notice.hidden || notice.textContent !== text) Object.assign(notice, { textContent: text, hidden: false });
    // A poll that succeeds must not wipe away the news that a button did nothing.
    if (detail.requestConfig.verb !== "get") keepUntil = performance.now() + READING_MS;
  });
}
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && (detail.requestConfig.verb !== "get" || performance.now() > keepUntil)) notice.hidden = true;
});
notice.addEventListener("click", () => (notice.hidden = true));

// Once a session has ended, the sign-in page would be swapped into the middle of this one.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (new URL(event.detail.xhr.responseURL).pathname !== notice.dataset.signIn) return;
  event.preventDefault();
  location.assign(`${notice.dataset.signIn}?next=${encodeURIComponent(location.pathname + location.search)}`);
});

// Empty filters would clutter an address that is meant for sharing.
document.addEventListener("htmx:configRequest", ({ detail: { verb, formData } }) => {
  if (verb === "get") for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});
