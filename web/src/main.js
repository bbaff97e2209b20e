// Starts the page.
import { decodeProfile } from "./decode.js";
import { setUpDetails } from "./details.js";
import { byId } from "./dom.js";
import { Graph } from "./graph.js";
import { setUpHeading } from "./heading.js";
import { listenForKeys } from "./keys.js";
import { Menu } from "./menu.js";
import { SearchBar } from "./search_bar.js";
import { Store } from "./store.js";
import { Table } from "./table.js";
import { Timeline } from "./timeline.js";
import { setUpToolbar } from "./toolbar.js";
import { setUpTrail } from "./trail.js";

async function start() {
  const profile = await decodeProfile(byId("data").textContent ?? "");
  if (profile.style.width) document.body.style.maxWidth = `${profile.style.width}px`;
  document.body.classList.toggle("comparison", profile.isComparison);
  byId("loading").hidden = true;
  byId("app").hidden = false;

  // The graph comes last, because it takes the room that the others leave.
  const store = new Store(profile);
  setUpHeading(store);
  setUpToolbar(store);
  setUpTrail(store);
  new Timeline(store);
  setUpDetails(store);
  new Table(store);
  const graph = new Graph(store);
  listenForKeys(store, graph, new SearchBar(store, graph), new Menu(store, graph));
  if (!store.isEmbedded) byId("graph").focus();
  document.body.ariaBusy = "false";
}

start().catch((error) => {
  byId("loading").hidden = false;
  byId("loading").textContent =
    `This page cannot be shown (${error}). Use a newer browser, or write it again.`;
  throw error;
});
