// The view is kept in the page's address, so that a reload, a link and Back all show it again.

const readAddress = () => new URLSearchParams(location.hash.slice(1));

/** Sets these parts of the view, each to a value or a list. One that is empty is left out. */
function writeAddress(values) {
  const address = readAddress();
  // A bare name, such as `#outputs`, only says where to scroll.
  for (const [name, value] of [...address]) if (!value || name in values) address.delete(name);
  for (const [name, value] of Object.entries(values)) {
    for (const item of [value].flat().filter(Boolean)) address.append(name, item);
  }
  try {
    history.replaceState(null, "", `#${address}`);
  } catch {
    // A sandboxed frame may not change its address, and Safari limits how often a page does.
  }
}

/** Calls `show` with the address now, and whenever the reader changes it. */
function followAddress(show) {
  addEventListener("hashchange", () => show(readAddress()));
  show(readAddress());
}
