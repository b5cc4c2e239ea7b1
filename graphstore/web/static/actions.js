// Sends actions one after another, and each once. Then the page is drawn from whatever the address has become.

import { changed, here, remember, view } from "./address.js";
import { go, refresh, sent } from "./drawing.js";
import { UNREACHABLE, confirmed, say, working } from "./status.js";

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PX = 8;
const queues = {};
const underway = new Set();
let unanswered = 0;
let lastPress;

export async function post(url, body, from) {
  try {
    const response = await fetch(url, { method: "POST", body });
    const reply = await response.json().catch(() => ({ message: "The server refused the request." }));
    return { ...reply, failed: !response.ok, from };
  } catch {
    return { message: UNREACHABLE, failed: true, from };
  }
}

// Someone who has gone elsewhere meanwhile stays there.
function follow({ changes = {}, go: path, from = here() }) {
  const [now, then] = [here(), from].map((url) => url.searchParams.get("collection"));
  if (now !== then) return refresh();
  if (path && (location.pathname === from.pathname || "collection" in changes)) return go(view(path, changes));
  remember(changes);
  return refresh();
}

// `send` is called when the action's turn comes. Slow work has a queue of its own, so that it holds up nothing else.
export function enqueue(send, queue = "quick") {
  let drawn;
  unanswered++;
  queues[queue] = Promise.resolve(queues[queue])
    .then(send)
    .catch((error) => ({ message: error.message, failed: true }))
    .then((reply) => {
      unanswered--;
      say(reply.message, reply);
      drawn = follow(reply);
    });
  return working(queues[queue].then(() => drawn));
}

// What is acted on is what the page showed. Who acts is whoever is named now.
export async function submit(form, button) {
  const who = Object.fromEntries(["reader", "judge"].map((name) => [name, here().searchParams.get(name)]));
  const url = changed(new URL(button?.getAttribute("formaction") ?? form.getAttribute("action"), location.href), who);
  const body = new FormData(form, button);
  const from = here();
  const question = button?.dataset.confirm;
  if (question && !(await confirmed(question, button.textContent))) return;
  const typed = () => `${[...new FormData(form).values()]}`;
  const before = typed();
  underway.add(button);
  await enqueue(async () => {
    const reply = await post(url, body, from);
    if (!reply.failed && typed() === before) sent(form);
    return reply;
  }, form.dataset.queue);
  underway.delete(button);
}

// The second half of a double click or a double Enter is ignored, whatever has come under the pointer since the first.
function isRepeat(event, button) {
  if (underway.has(button)) return true;
  if (!lastPress || event.timeStamp - lastPress.timeStamp > DOUBLE_CLICK_MS) return event.detail > 1;
  if (!event.detail) return !lastPress.detail;
  return Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY) < DOUBLE_CLICK_PX;
}

addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, a[data-sets], summary");
    const isButton = control?.matches("button");
    if (control && (isButton ? isRepeat(event, control) : event.detail > 1)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastPress = isButton && control.form?.getAttribute("method") === "post" ? event : null;
    }
  },
  { capture: true },
);

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" && event.key !== " ") lastPress = null;
    if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
  },
  { capture: true },
);

addEventListener("beforeunload", (event) => unanswered && event.preventDefault());
