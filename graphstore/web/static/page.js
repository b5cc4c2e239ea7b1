// What every view shares: side panels, and forms that update the page in place.
// Markup only ever comes from the server's templates. Text from anywhere else is set as text.

const wide = matchMedia("(min-width: 961px)");
let toastTimer;
let latestPanel;
let posts = Promise.resolve();

export function say(message) {
  const toast = document.getElementById("toast");
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 6000);
}

export const UNREACHABLE = "The server does not answer. Is “graphstore serve” still running?";

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

export function complaint(page) {
  return page.getElementById("error")?.textContent ?? "The server refused the request.";
}

// Gives the page and its address, or says what went wrong and gives nothing.
async function load(busy, url, options) {
  busy.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(url, options);
    const page = parse(await response.text());
    if (response.ok) return { page, url: response.url };
    say(complaint(page));
  } catch {
    say(UNREACHABLE);
  } finally {
    busy.removeAttribute("aria-busy");
  }
}

// Scrolls a box, and not the window, until the element is in its middle.
export function reveal(element) {
  const box = element?.closest("[data-scrolls]");
  if (!box) return;
  const offset = element.getBoundingClientRect().top - box.getBoundingClientRect().top;
  box.scrollTop += offset - Math.max(8, (box.clientHeight - element.offsetHeight) / 2);
}

async function openPanel(link) {
  latestPanel = link;
  const loaded = await load(document.getElementById("panel"), link.getAttribute("href"));
  if (!loaded || latestPanel !== link) return;
  const panel = loaded.page.getElementById("panel");
  document.getElementById("panel").replaceChildren(...panel.childNodes);
  document.getElementById("panel").scrollTop = 0;
  for (const other of document.querySelectorAll("a[data-panel]")) {
    other.classList.toggle("open", other.getAttribute("href") === link.getAttribute("href"));
  }
  reveal(document.querySelector("#panel mark"));
}

function settle() {
  const first = document.querySelector("a[data-panel][data-first]");
  if (first && wide.matches) openPanel(first);
  reveal(document.querySelector("[data-scrolls] :is(mark, [aria-current])"));
  const said = document.getElementById("said");
  if (said) say(said.textContent);
  document.dispatchEvent(new Event("settled"));
}

async function post(url, body) {
  const main = document.querySelector("main");
  const loaded = await load(main, url, { method: "POST", body });
  if (!loaded) return;
  const focused = document.activeElement.id;
  const scrolls = [...main.querySelectorAll("[data-scrolls][id]")].map((box) => [box.id, box.scrollTop]);
  for (const part of ["main", ".tabs"]) document.querySelector(part)?.replaceWith(loaded.page.querySelector(part));
  history.replaceState(null, "", loaded.url);
  for (const [id, top] of scrolls) document.getElementById(id)?.scrollTo(0, top);
  document.getElementById(focused)?.focus({ preventScroll: true });
  settle();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-panel]");
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (link && plain && wide.matches && document.querySelector("aside#panel")) {
    event.preventDefault();
    openPanel(link);
  }
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-in-place]")) return;
  event.preventDefault();
  const url = event.submitter?.getAttribute("formaction") ?? event.target.getAttribute("action");
  const body = new FormData(event.target, event.submitter);
  // A quick judge presses the next key before the last answer is back, and none may be lost.
  posts = posts.then(() => post(url, body)).catch(reportError);
});

document.addEventListener("change", (event) => {
  if (event.target.matches("[data-submits]")) event.target.form.requestSubmit();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("textarea")) {
    event.target.form.requestSubmit();
  }
});

addEventListener("DOMContentLoaded", settle);
