// Names the controls that Django's admin leaves nameless to a screen reader.

document.getElementById("searchbar")?.setAttribute("aria-label", "Search");
for (const field of document.querySelectorAll(".tabular td :is(input:not([type=hidden]), select)")) {
  field.ariaLabel = field.closest("table").tHead.rows[0].cells[field.closest("td").cellIndex].textContent.trim();
}

// These widgets are built by the admin's own scripts, the last of them as the page loads.
addEventListener("load", () =>
  setTimeout(() => {
    for (const icon of document.querySelectorAll(".help-tooltip[aria-label]")) icon.role = "img";
    for (const box of document.querySelectorAll(".select2-selection, .select2-selection [role=textbox]")) {
      box.ariaLabel = box.closest(".form-row").querySelector("label").textContent;
    }
  }),
);
