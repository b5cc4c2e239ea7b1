// Sends dropped or chosen files from any view, and shows how far the server has got with them.

import { enqueue, post } from "./actions.js";
import { here } from "./address.js";

const bar = document.getElementById("progress");
const { upload, bytes, limits, source } = bar.dataset;
let watched = 0;

function show({ stage = "Sending…", done, total }) {
  bar.querySelector("span").textContent = stage;
  if (done) Object.assign(bar.querySelector("progress"), { max: total, value: done });
  else bar.querySelector("progress").removeAttribute("value");
}

export async function watch(work) {
  const ask = () => fetch(source).then((response) => response.json()).then(show, () => {});
  const timer = setInterval(ask, 700);
  if (!watched++) show({ stage: "Working…" });
  bar.hidden = false;
  await work;
  clearInterval(timer);
  bar.hidden = !--watched;
  document.querySelector(".outcome")?.scrollIntoView({ block: "nearest" });
}

// A drop goes to the collection that it was dropped on. Outside any, it follows a drop that has just started one.
function send(listing, form) {
  const body = new FormData(form ?? undefined);
  const place = here();
  // Earlier results that are on the screen, and that ask nothing, make way for this one.
  for (const key of document.querySelectorAll(".outcome:not(.waiting) [name=drop]")) body.append("seen", key.value);
  return watch(
    enqueue(async () => {
      const files = await listing;
      // Each file takes a few hundred bytes of headers too.
      if (files.reduce((sum, { file }) => sum + file.size + 500, 0) > Number(bytes)) {
        throw new Error(`That is too much at once: the limit is ${limits}.`);
      }
      for (const { file, path } of files) body.append("files", file, path);
      const from = place.searchParams.has("collection") ? place : here();
      return post(upload + from.search, body, from);
    }, "slow"),
  );
}

async function walk(entry) {
  if (entry.isFile) return [{ file: await new Promise(entry.file.bind(entry)), path: entry.fullPath.slice(1) }];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length; ) {
    for (const child of batch) if (!child.name.startsWith(".")) found.push(...(await walk(child)));
  }
  return found;
}

function dropped(item) {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  return entry?.isDirectory ? walk(entry) : [{ file, path: file.name }];
}

const hasFiles = (event) => event.dataTransfer?.types.includes("Files");

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  send([...target.files].map((file) => ({ file, path: file.name })), target.form);
  target.value = "";
});

document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("over");
});

document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || document.body.classList.remove("over"));

document.addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("over");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  send(Promise.all(items.map(dropped)).then((lists) => lists.flat()), document.getElementById("upload"));
});
