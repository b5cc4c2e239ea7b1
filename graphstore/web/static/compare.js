// The keyboard of the mark-up view. Each key only presses a control that the mouse can reach too.

import { reveal } from "./page.js";

const links = () => [...document.querySelectorAll(".link")];
const current = () => document.querySelector(".link.current");
const boxes = (side) => [...document.querySelectorAll(`input[name="${side}"][type="checkbox"]`)];
let remembered = { id: null, index: 0 };

function choose(link) {
  if (!link) return;
  for (const element of document.querySelectorAll(".current")) element.classList.remove("current");
  link.classList.add("current");
  remembered = { id: link.id, index: links().indexOf(link) };
  for (const side of ["left", "right"]) {
    const sentences = link.dataset[side].split(" ").map((position) => document.getElementById(`${side}-${position}`));
    for (const sentence of sentences) sentence?.classList.add("current");
    reveal(sentences[0]);
  }
}

function step(by) {
  const link = links()[links().indexOf(current()) + by];
  link?.focus({ preventScroll: true });
  reveal(link);
}

function enter(side) {
  const box = document.querySelector(`.current input[name="${side}"][type="checkbox"]`) ?? boxes(side)[0];
  box?.focus();
}

function move(box, by) {
  const column = boxes(box.name);
  column[column.indexOf(box) + by]?.focus();
}

const press = (name) => current()?.querySelector(`[data-key="${name}"]`)?.click();

const keys = {
  j: () => step(1),
  k: () => step(-1),
  c: () => press("c"),
  r: () => press("r"),
  u: () => press("u"),
  t: () => current()?.querySelector("select")?.focus(),
  a: () => enter("left"),
  b: () => enter("right"),
  n: () => document.getElementById("new-type").focus(),
};

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const inColumn = target.matches(".sentences input");
  let action;
  if (target.matches("select, input:not([type='checkbox'])")) {
    if (key === "Escape") action = () => current()?.focus();
    if (key === "Enter" && target.matches("select")) action = () => target.form.querySelector("[data-key='Enter']")?.click();
  } else if (inColumn && (key === "ArrowDown" || key === "ArrowUp")) {
    action = () => move(target, key === "ArrowDown" ? 1 : -1);
  } else {
    action = keys[key];
  }
  if (!action) return;
  event.preventDefault();
  action();
});

document.addEventListener("focusin", ({ target }) => choose(target.closest(".link")));

document.addEventListener("settled", () => {
  const link = document.getElementById(remembered.id) ?? links()[Math.min(remembered.index, links().length - 1)];
  choose(link);
  if (document.activeElement === document.body) link?.focus({ preventScroll: true });
});
