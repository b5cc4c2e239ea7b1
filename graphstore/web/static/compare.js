// The keyboard of the mark-up view. Each key only presses a control that the mouse can reach too.

import { here, remember } from "./address.js";
import { edited, reveal } from "./drawing.js";

const links = () => [...document.querySelectorAll(".link")];
const current = () => document.querySelector(".link.current");
const boxes = (side) => [...document.querySelectorAll(`input[name="${side}"][type="checkbox"]`)];
let lastIndex = 0;
let typed = "";

function mark(link, moved) {
  for (const element of document.querySelectorAll(".compare .current")) element.classList.remove("current");
  if (!link) return;
  link.classList.add("current");
  lastIndex = links().indexOf(link);
  for (const side of ["left", "right"]) {
    const sentences = link.dataset[side].split(" ").map((position) => document.getElementById(`${side}-${position}`));
    for (const sentence of sentences) sentence?.classList.add("current");
    if (moved) reveal(sentences[0]);
  }
}

function step(by) {
  const link = links()[links().indexOf(current()) + by];
  link?.focus({ preventScroll: true });
  reveal(link);
}

function enter(side) {
  (document.querySelector(`.current input[name="${side}"][type="checkbox"]`) ?? boxes(side)[0])?.focus();
}

function press(button) {
  button?.form.requestSubmit(button);
}

// A browser's own search of a list forgets its letters after a pause, and would then choose another type.
function spell(list, text) {
  typed = text;
  const option = [...list.options].find((option) => option.text.toLowerCase().startsWith(text.toLowerCase()));
  list.setCustomValidity(option ? "" : `No type starts with “${text}”.`);
  if (option && text) option.selected = true;
  edited.add(list);
}

function inList(list, key) {
  if (key === "Escape") return () => current()?.focus();
  if (key === "Backspace") return () => spell(list, typed.slice(0, -1));
  if (key.length === 1 && (typed || key !== " ")) return () => spell(list, typed + key);
  if (key !== "Enter") return spell(list, "");
  return () => {
    if (!list.reportValidity()) return;
    press(list.form.querySelector("[data-key=Enter]"));
    (current() ?? document.getElementById("main")).focus({ preventScroll: true });
  };
}

const keys = {
  j: () => step(1),
  k: () => step(-1),
  ...Object.fromEntries([..."crx"].map((key) => [key, () => press(current()?.querySelector(`[data-key=${key}]`))])),
  u: () => press(document.getElementById("undo-judgement")),
  t: () => current()?.querySelector("select").focus(),
  a: () => enter("left"),
  b: () => enter("right"),
  n: () => document.getElementById("new-type").focus(),
};

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!document.querySelector(".compare") || event.ctrlKey || event.metaKey || event.altKey) return;
  let action;
  if (target.matches(".compare select")) {
    action = key === "Shift" ? null : inList(target, key);
  } else if (target.matches(".sentences input") && key.startsWith("Arrow")) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[key];
    action = by && (() => boxes(target.name)[boxes(target.name).indexOf(target) + by]?.focus());
  } else if (!target.matches("select, input:not([type=checkbox])") && (!event.repeat || "jk".includes(key))) {
    action = keys[key];
  }
  if (!action) return;
  event.preventDefault();
  action();
});

document.addEventListener("focusin", ({ target }) => {
  const link = target.closest(".link");
  if (!link || link === current()) return;
  remember({ link: link.id });
  mark(link, true);
});

document.addEventListener("focusout", ({ target }) => target.matches(".compare select") && spell(target, ""));

// The ticks go at once, once they are read, so that the next link does not get them too.
addEventListener("submit", ({ target }) => {
  if (target.id !== "new-link") return;
  for (const box of [...boxes("left"), ...boxes("right")]) edited.delete(Object.assign(box, { checked: false }));
});

document.addEventListener("settled", ({ detail: { arrived } }) => {
  if (!document.querySelector(".compare")) return;
  // The closest pair may be another after the next drop.
  remember({ ...document.querySelector(".compare").dataset });
  const all = links();
  const link = all.find(({ id }) => id === here().searchParams.get("link")) ?? all[arrived ? 0 : lastIndex] ?? all[0];
  mark(link, arrived || link?.id !== here().searchParams.get("link"));
  if (!arrived) return;
  link?.focus({ preventScroll: true });
  reveal(link);
});
