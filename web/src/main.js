// Starts the page.
import { decodeProfile } from "./decode.js";
import { setUpDetails } from "./details.js";
import { byId } from "./dom.js";
import { Graph } from "./graph.js";
import { listenForKeys } from "./keys.js";
import { SearchBar } from "./search_bar.js";
import { Store } from "./store.js";
import { Table } from "./table.js";
import { Timeline } from "./timeline.js";
import { setUpToolbar } from "./toolbar.js";

async function start() {
  const profile = await decodeProfile(byId("data").textContent ?? "");
  if (profile.style.width) document.body.style.maxWidth = `${profile.style.width}px`;
  byId("loading").hidden = true;
  byId("app").hidden = false;

  // The graph comes last, because it takes the room that the others leave.
  const store = new Store(profile);
  setUpToolbar(store);
  new Timeline(store);
  setUpDetails(store);
  new Table(store);
  const graph = new Graph(store);
  listenForKeys(store, graph, new SearchBar(store, graph));
  document.body.ariaBusy = "false";
}

start().catch((error) => {
  byId("loading").hidden = false;
  byId("loading").textContent =
    `This page cannot be shown (${error}). Use a newer browser, or write it again.`;
  throw error;
});
