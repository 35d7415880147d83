// Previews a file as soon as it is chosen, and sends it again when the curator confirms.
const form = document.getElementById("import");
const fields = form.querySelector("fieldset");
const outcome = document.getElementById("outcome");
const progress = document.getElementById("progress");
const POLL_MS = 500;

function fail(message) {
  const note = Object.assign(document.createElement("p"), { className: "errornote", role: "alert", textContent: message });
  outcome.replaceChildren(note);
}

function show({ stage = "Working", done, total }) {
  const bar = progress.querySelector("progress");
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
  progress.querySelector("span").textContent = done ? `${stage}: ${done.toLocaleString()} clues` : `${stage}…`;
}

async function send(submitter) {
  const body = new FormData(form, submitter);
  fields.disabled = true;
  progress.hidden = false;
  show({});
  const poll = setInterval(() => fetch(form.dataset.progress).then((reply) => reply.json()).then(show, () => {}), POLL_MS);
  try {
    const reply = await fetch(location.href, { method: "POST", body });
    if (reply.redirected) fail("You have been signed out. Reload the page and sign in.");
    else if (reply.ok) outcome.innerHTML = await reply.text();
    else fail(`The server refused the file (error ${reply.status}). Reload the page and try again.`);
  } catch {
    fail("The connection failed, or the file has changed since you chose it. Choose it again: no clue is added twice.");
  } finally {
    clearInterval(poll);
    fields.disabled = false;
    progress.hidden = true;
    // Choosing the same file again, once it is mended, must count as a change.
    if (!form.elements.confirm) form.reset();
  }
}

form.elements.file.addEventListener("change", ({ target: { files: [file] } }) => {
  if (!file) outcome.replaceChildren();
  else if (file.size > form.dataset.maxBytes) fail("The file is over the size limit. Split it and import each part.");
  else send();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.submitter);
});
