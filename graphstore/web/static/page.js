// What links, forms and keys do in every view.

import { submit } from "./actions.js";
import { changesOf, remember, targetOf, view } from "./address.js";
import "./compare.js";
import { drawPanel, edited, go, panel, parse, settle } from "./drawing.js";
import { watch } from "./drops.js";
import { UNREACHABLE, say, working } from "./status.js";

let byKeyboard = false;
for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (byKeyboard = type === "keydown"), true);

function choose(link) {
  remember(changesOf(link));
  if (panel()?.dataset.source !== targetOf(link).pathname) return go(targetOf(link));
  if (byKeyboard && !link.closest("[data-item]:has(button)")) panel().focus({ preventScroll: true });
  return drawPanel();
}

// The file is fetched first, so that a failure is a message and not a broken download.
async function download(url) {
  const response = await fetch(url).catch(() => null);
  if (!response) return say(UNREACHABLE, { failed: true });
  if (!response.ok) return say(parse(await response.text()).getElementById("error").textContent, { failed: true });
  const [, name] = response.headers.get("Content-Disposition").match(/filename="?([^";]+)/);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// A form of settings puts its fields in the address.
function apply(form) {
  if (!form.reportValidity()) return;
  const fields = [...form.elements].filter((field) => field.name);
  const changes = {};
  for (const field of fields.filter((field) => edited.delete(field) || form.hasAttribute("action"))) {
    changes[field.name] = field.type === "checkbox" && !field.checked ? null : field.value.trim();
    for (const name of field.dataset.clears?.split(" ") ?? []) changes[name] = null;
    if (field.dataset.with) changes[field.dataset.with] = form.elements[field.dataset.with].value;
  }
  if (Object.keys(changes).length) go(view(form.getAttribute("action") ?? location.pathname, changes));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-sets], a[href^='#']");
  if (!link) return;
  const href = link.getAttribute("href");
  if (event.ctrlKey || event.metaKey || event.shiftKey) return link.dataset.sets && link.setAttribute("href", targetOf(link));
  event.preventDefault();
  if (href.startsWith("#")) document.getElementById(href.slice(1))?.focus();
  else if (link.hasAttribute("download")) working(download(targetOf(link)));
  else if (link.hasAttribute("data-chooses")) choose(link);
  else go(targetOf(link));
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") === "dialog") return;
  event.preventDefault();
  if (form.matches("[data-files]")) form.querySelector("[type=file]").click();
  else if (form.getAttribute("method") !== "post") apply(form);
  else if (form.dataset.queue) watch(submit(form, event.submitter));
  else submit(form, event.submitter);
});

// A setting counts as soon as its field is left, so what the page shows is what an action goes by.
document.addEventListener("change", ({ target }) => {
  if (!target.form?.matches("[data-settings]")) return;
  edited.add(target);
  apply(target.form);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const typing = target.matches("input, textarea, select");
  const command = event.ctrlKey || event.metaKey;
  if (key === "Enter" && command && target.matches("textarea")) {
    target.form.querySelector("button").click();
  } else if (key === "z" && command && !typing) {
    document.querySelector("#said form:not([hidden]) button")?.click();
  } else if (key === "/" && !typing && !command) {
    event.preventDefault();
    document.getElementById("ask").select();
  } else if (key === "Escape" && panel()?.contains(target)) {
    [...document.querySelectorAll("main a.open")].find((link) => link.getClientRects().length)?.focus();
  }
});

settle(true);
if (history.state?.top) scrollTo(0, history.state.top);
