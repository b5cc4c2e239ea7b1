// What the page says of its own work. Text from anywhere but the server's templates is set as text.

export const UNREACHABLE = "The server does not answer. Is “graphstore serve” still running?";

const said = document.getElementById("said");
let running = 0;
let timer;

// A failure stays until it is closed. Other messages go by themselves, unless they are in use.
export function say(message, { undo, failed } = {}) {
  clearTimeout(timer);
  if (said.contains(document.activeElement)) document.getElementById("main").focus({ preventScroll: true });
  said.querySelector("[role=status]").textContent = message ?? "";
  said.querySelector("form").hidden = !undo;
  said.querySelector("[name=undo]").value = undo ?? "";
  said.classList.toggle("failed", Boolean(failed));
  said.classList.toggle("silent", !message);
  if (message && !failed) timer = setTimeout(() => said.matches(":hover, :focus-within") || say(), undo ? 20000 : 6000);
}

export const forgetFailure = () => said.matches(".failed") && say();

// Marks the page as busy until the work is over.
export async function working(work) {
  document.body.toggleAttribute("data-busy", ++running > 0);
  try {
    return await work;
  } finally {
    document.body.toggleAttribute("data-busy", --running > 0);
  }
}

export function confirmed(question, answer) {
  const dialog = document.getElementById("confirm");
  dialog.querySelector("p").textContent = question;
  dialog.querySelector("[value=yes]").textContent = answer;
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onsubmit = ({ submitter }) => resolve(submitter.value === "yes");
    dialog.oncancel = () => resolve(false);
  });
}

said.querySelector(".close").addEventListener("click", () => say());
