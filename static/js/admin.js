// Small mends to Django's admin.

// It leaves these controls nameless to a screen reader.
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
    // A form that starts with such a menu gives the focus to the hidden one behind it.
    document.querySelector(".select2-hidden-accessible:focus + .select2 .select2-selection")?.focus();
    window.django?.jQuery(document).on("select2:open", ({ target }) => {
      const search = document.querySelector(".select2-container--open .select2-search__field");
      search.ariaLabel = "Search";
      target.parentElement.querySelector(".select2-selection").setAttribute("aria-controls", `select2-${target.id}-results`);
      search.focus();
    });
  }),
);

// A new model's form shows the sections that its vendor has a use for, and any with a mistake in it.
const vendor = document.querySelector("select[data-sections]");
if (vendor) {
  vendor.onchange = () => {
    const applies = JSON.parse(vendor.dataset.sections)[vendor.value];
    vendor.form.querySelectorAll("fieldset.module").forEach((section, index) => {
      section.hidden = !applies[index] && !section.querySelector(".errorlist");
      if (section.hidden) for (const field of section.elements) field.value = field.defaultValue ?? "";
    });
  };
  addEventListener("pageshow", vendor.onchange);
}

// A phone shows each cell of a list under its column's name, and leaves out the blank ones.
for (const cell of document.querySelectorAll("#result_list tbody td:not(.action-checkbox)")) {
  cell.dataset.label = cell.closest("table").tHead.rows[0].cells[cell.cellIndex].querySelector(".text").textContent.trim();
  cell.classList.toggle("blank", /^[-–]?$/.test(cell.innerHTML.trim().replace("&nbsp;", "")));
}

// It shows the filters above the list, so only those in use are left open.
const phone = matchMedia("(max-width: 767px)");
phone.onchange = () => {
  for (const filter of document.querySelectorAll("#changelist-filter details")) {
    filter.open = !phone.matches || !filter.querySelector("li:first-child.selected");
  }
};
if (phone.matches) addEventListener("load", phone.onchange);
