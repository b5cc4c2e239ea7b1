// Draws what the address says. The page is changed in place, so focus, typing and scrolling carry on.

import { changed, changesOf, here, holds, remember, rememberScroll, step } from "./address.js";
import { UNREACHABLE, forgetFailure, say, working } from "./status.js";

const wide = matchMedia("(min-width: 961px)");
const MOST_OPEN_LISTS = 20;
const latest = {};
let drawnPath = location.pathname;
let drawnPanel;
let wantedTop;

// Idiomorph moves elements with this where it exists, and that can crash a tab of Chromium.
delete Element.prototype.moveBefore;

// Fields with typing that is not sent yet. No drawing may touch them.
export const edited = new Set();

export const panel = () => (wide.matches ? document.querySelector("aside#panel") : null);

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Only the newest request for a part is drawn, and those that it overtook wait for it.
function load(part, url, draw) {
  const mine = (latest[part] = working(
    fetch(url)
      .then((response) => response.text())
      .then(
        (html) => (latest[part] === mine ? draw(parse(html)) : latest[part]),
        () => say(UNREACHABLE, { failed: true }),
      ),
  ));
  return mine;
}

// Where the item that had the focus is gone, the one that took its place gets it.
function morph(old, fresh, kept) {
  const items = () => [...old.querySelectorAll("[data-item]")];
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const index = items().indexOf(focused?.closest("[data-item]"));
  Idiomorph.morph(old, [...fresh.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (node) => node !== kept && !edited.has(node),
      beforeAttributeUpdated: (name, node) => !(name === "open" && node.matches("details[id]")),
    },
  });
  openLists();
  if (!focused || (focused === document.activeElement && !focused.disabled)) return;
  const item = items()[Math.min(index, items().length - 1)];
  const around = focused.isConnected && focused.parentNode.closest("[tabindex]");
  const heirs = [document.getElementById(focused.id), item, around, old.closest("[tabindex]"), old.querySelector("main")];
  heirs.find((heir) => heir && !heir.disabled)?.focus({ preventScroll: true });
}

export function refresh() {
  return load("page", location.href, (page) => {
    if (!page.getElementById("page")) return location.reload();
    const arrived = drawnPath !== (drawnPath = location.pathname);
    if (arrived) {
      document.getElementById("main").replaceChildren();
      drawnPanel = null;
    }
    document.title = page.title;
    morph(document.getElementById("page"), page.getElementById("page"), document.querySelector("aside#panel"));
    const typing = document.activeElement.matches("input");
    if (arrived && !typing) document.getElementById("main").focus({ preventScroll: true });
    if (arrived || wantedTop !== undefined) scrollTo(0, wantedTop ?? 0);
    wantedTop = undefined;
    return settle(arrived);
  });
}

export function go(url) {
  const parts = (of) => `${["collection", "story", "page", "text"].map((name) => of.searchParams.get(name))}`;
  if (parts(url) !== parts(here())) wantedTop = 0;
  forgetFailure();
  step(url);
  return refresh();
}

// Scrolls a box, and not the window, until the element is in its middle.
export function reveal(element) {
  const box = element?.closest("[data-scrolls]");
  if (!box) return;
  const offset = element.getBoundingClientRect().top - box.getBoundingClientRect().top;
  box.scrollTop += offset - Math.max(8, (box.clientHeight - element.offsetHeight) / 2);
}

function markChosen(url) {
  for (const link of document.querySelectorAll("a[data-chooses]")) {
    link.classList.toggle("open", holds(url, changesOf(link)));
  }
}

// The side panel shows what is chosen or, until something is, the view's first item.
export function drawPanel() {
  const box = panel();
  const isChosen = box && here().searchParams.has(box.dataset.needs);
  const first = box && !isChosen && document.querySelector("a[data-first]");
  const url = first ? changed(here(), changesOf(first)) : here();
  markChosen(url);
  if (!box) return;
  if (!isChosen && !first) {
    latest.panel = drawnPanel = null;
    return box.replaceChildren(document.getElementById("no-choice").content.cloneNode(true));
  }
  url.pathname = box.dataset.source;
  const subject = `${box.dataset.parts.split(" ").map((name) => url.searchParams.get(name))}`;
  return load("panel", url, (page) => {
    if (!box.isConnected) return;
    const isNew = drawnPanel !== (drawnPanel = subject);
    if (isNew) for (const field of edited) if (box.contains(field)) edited.delete(field);
    morph(box, page.getElementById("panel") ?? page.getElementById("error").parentNode);
    if (!isNew) return;
    box.scrollTop = 0;
    reveal(box.querySelector("mark"));
  });
}

function openLists() {
  const open = here().searchParams.getAll("open");
  for (const list of document.querySelectorAll("details[id]")) list.open = open.includes(list.id);
}

const draftOf = (field) => `${field.id} ${here().searchParams.get("collection")}`;

export function sent(form) {
  for (const field of form.elements) {
    edited.delete(field);
    if (field.matches("[data-draft]")) sessionStorage.removeItem(draftOf(field));
  }
}

export function settle(arrived) {
  for (const { dataset } of document.querySelectorAll("[data-forget]")) remember({ [dataset.forget]: null });
  for (const field of edited) if (!field.isConnected) edited.delete(field);
  for (const field of document.querySelectorAll("[data-draft]")) {
    const draft = sessionStorage.getItem(draftOf(field));
    if (draft !== null && !edited.has(field)) edited.add(Object.assign(field, { value: draft }));
  }
  openLists();
  if (arrived) reveal(document.querySelector("[data-scrolls] :is(mark, [aria-current])"));
  document.dispatchEvent(new CustomEvent("settled", { detail: { arrived } }));
  return drawPanel();
}

document.addEventListener("input", ({ target }) => {
  if (target.type !== "file") edited.add(target);
  if (target.matches("[data-draft]")) sessionStorage.setItem(draftOf(target), target.value);
});

// The "toggle" event would come too late: by then a drawing may have closed the list again.
document.addEventListener("click", (event) => {
  const list = event.target.closest("details[id] > summary")?.parentNode;
  if (!list) return;
  const others = here().searchParams.getAll("open").filter((id) => id !== list.id);
  remember({ open: list.open ? others : [...others, list.id].slice(-MOST_OPEN_LISTS) });
});

let scrolling;
addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(() => wantedTop === undefined && drawnPath === location.pathname && rememberScroll(), 150);
});

history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  edited.clear();
  wantedTop = history.state?.top ?? 0;
  refresh();
});
addEventListener("pageshow", (event) => event.persisted && refresh());
wide.addEventListener("change", drawPanel);
