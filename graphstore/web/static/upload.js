// Sends dropped or chosen files, and shows the progress that the server streams back as lines of JSON.

import { UNREACHABLE, complaint, parse } from "./page.js";

const form = document.getElementById("upload");
const bar = form.querySelector("progress");
const status = document.getElementById("upload-status");
let queue = Promise.resolve();
let waiting = 0;
let problems = false;

function show(text, done, total) {
  status.textContent = text;
  bar.hidden = false;
  if (done) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
}

function complain(text) {
  problems = true;
  const item = Object.assign(document.createElement("li"), { className: "note error", textContent: text });
  document.getElementById("upload-problems").append(item);
}

function finish({ error, summary, skipped = [], url }) {
  bar.hidden = true;
  status.textContent = summary ?? "";
  if (error) complain(error);
  for (const { path, reason } of skipped) complain(`${path}: ${reason}`);
  if (!url) return;
  Object.assign(document.getElementById("upload-open"), { href: url, hidden: false });
  if (!problems && waiting === 1) location.assign(url);
}

function send(files) {
  // Each file takes a few hundred bytes of headers too.
  if (files.reduce((bytes, { file }) => bytes + file.size + 500, 0) > Number(form.dataset.bytes)) {
    throw new Error(`That is too much at once: the limit is ${form.dataset.limits}.`);
  }
  const body = new FormData();
  body.set("collection", form.elements.collection.value);
  for (const { file, path } of files) body.append("files", file, path);
  const request = new XMLHttpRequest();
  const last = () => JSON.parse(request.responseText.split("\n").at(-2) ?? "{}");
  request.upload.onprogress = (event) => show("Sending…", event.loaded, event.total);
  request.onprogress = () => {
    const { stage, done, total } = request.status === 200 ? last() : {};
    if (stage) show(stage, done, total);
  };
  return new Promise((resolve) => {
    request.onloadend = () => {
      if (request.status !== 200) finish({ error: request.status ? complaint(parse(request.responseText)) : UNREACHABLE });
      else finish(last().stage ? { error: UNREACHABLE } : last());
      resolve();
    };
    request.open("POST", form.getAttribute("action"));
    request.send(body);
  });
}

// Files that arrive while others are being read wait their turn.
function enqueue(listing) {
  if (!waiting++) {
    problems = false;
    document.getElementById("upload-problems").replaceChildren();
  }
  queue = queue.then(() => listing).then(send).catch((error) => complain(error.message)).finally(() => waiting--);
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
  return entry ? walk(entry) : [{ file, path: file.name }];
}

form.elements.files.addEventListener("change", ({ target }) => {
  if (target.files.length) enqueue([...target.files].map((file) => ({ file, path: file.name })));
  target.value = "";
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  form.elements.files.click();
});

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("over");
});

document.addEventListener("dragleave", () => form.classList.remove("over"));

document.addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("over");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (items.length) enqueue(Promise.all(items.map(dropped)).then((lists) => lists.flat()));
});
