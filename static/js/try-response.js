// htmx leaves the last ruling in place when a request fails, which would read as a ruling on the new response.
document.getElementById("try-response")?.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) return;
  document.getElementById("ruling").textContent = "The judge could not be reached. Check your connection and try again.";
});
