// The page's one state is its address. Everything that changes it goes through here.

export const here = () => new URL(location.href);

// A change is a text, a list of texts, or nothing, which takes the name out.
export function changed(url, changes) {
  for (const [name, value] of Object.entries(changes)) {
    url.searchParams.delete(name);
    for (const one of [value].flat()) if (one) url.searchParams.append(name, one);
  }
  url.searchParams.sort();
  return url;
}

const own = (link) => new URL(link.getAttribute("href"), location.href);

// What a link sets. The rest of its address is the state when it was drawn, which may be out of date.
export function changesOf(link) {
  const names = link.dataset.sets.split(" ").filter(Boolean);
  return Object.fromEntries(names.map((name) => [name, own(link).searchParams.getAll(name)]));
}

export function view(path, changes = {}) {
  const url = changed(here(), { page: null, ...changes });
  url.pathname = path;
  return url;
}

export const targetOf = (link) => view(own(link).pathname, changesOf(link));

export function holds(url, changes) {
  return Object.entries(changes).every(([name, values]) => `${url.searchParams.getAll(name)}` === `${values}`);
}

// Changes the state without making a step of the history.
export function remember(changes) {
  history.replaceState(history.state, "", changed(here(), changes));
}

export function rememberScroll() {
  history.replaceState({ top: scrollY }, "");
}

export function step(url) {
  rememberScroll();
  if (url.href !== changed(here(), {}).href) history.pushState({}, "", url);
}
