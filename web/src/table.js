// The sortable table of functions.
import { costCell, importanceOf, routineCell, routineRow } from "./cells.js";
import { byId, element } from "./dom.js";
import { baseName, counted, formatAmount, formatWeight, scopeOf } from "./format.js";
import { cached } from "./store.js";
/** @import { Store } from "./store.js" */
/** @import { Costs } from "./weights.js" */

const ROWS_AT_A_TIME = 200;

/**
 * @typedef {object} Column
 * @property {string} id
 * @property {string} title
 * @property {(routine: number) => number | string} key Numbers sort downwards, and texts upwards.
 * @property {(routine: number) => HTMLElement} cell
 */

/**
 * @param {Store} store
 * @returns {Column[]}
 */
function columnsOf(store) {
  const { profile, weights, routineCosts } = store;
  const { routines, isComparison } = profile;
  /** @type {(id: "self" | "total", title: string, costs: Costs) => Column} */
  const costColumn = (id, title, costs) => ({
    id,
    title: isComparison ? `${title} change` : title,
    key: (routine) => importanceOf(store, costs.at(routine)),
    cell: (routine) =>
      costCell(store, costs.at(routine), weights.whole.weight, routines[routine].judged?.[id]),
  });
  /** @type {(id: string, title: string, amounts: Float64Array) => Column} */
  const sideColumn = (id, title, amounts) => ({
    id,
    title,
    key: (routine) => amounts[routine],
    cell: (routine) =>
      element("td", { className: "amount" }, formatAmount(amounts[routine], weights.unit)),
  });
  const { first, second } = routineCosts.total;
  return [
    costColumn("self", "Self", routineCosts.self),
    costColumn("total", "Total", routineCosts.total),
    ...(isComparison
      ? [sideColumn("before", "Total before", first), sideColumn("after", "Total after", second)]
      : []),
    {
      id: "name",
      title: "Function",
      key: (routine) => routines[routine].label.toLowerCase(),
      cell: (routine) => routineCell(store, routine),
    },
    {
      id: "library",
      title: "Library",
      key: (routine) => baseName(routines[routine].library).toLowerCase(),
      cell(routine) {
        const { library } = routines[routine];
        return element("td", { className: "library", title: library }, baseName(library));
      },
    },
  ];
}

/** @param {Store} store */
function tableCaption({ profile, weights, state }) {
  const scope = scopeOf(weights);
  if (!profile.isComparison)
    return `Shares are of ${formatWeight(weights.whole.weight, weights.unit)} in ${scope}.`;
  return state.threads ? `Changes in ${scope}. Choose all threads to see the verdicts.` : "";
}

export class Table {
  #body = byId("rows", HTMLTableSectionElement);
  /** @type {Column[]} */
  #columns = [];
  /** @type {number[]} The functions, of which the first have rows. */
  #order = [];
  #shown = 0;
  /** The function whose row was last brought into view. */
  #followed = -1;
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    store.subscribe(() => this.#render());
    byId("more-rows").addEventListener("click", () => {
      this.#addRows();
      this.#render();
    });
    this.#body.addEventListener("click", ({ target }) => this.#select(target, 0));
    this.#body.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.#select(event.target, event.key === "ArrowUp" ? -1 : 1);
    });
  }

  #render() {
    const { state, weights, matches } = this.#store;
    byId("table-view").hidden = state.view !== "table";
    if (state.view !== "table") return;
    this.#fill(weights, matches, state.sort);
    const isListed = this.#order.includes(state.selected);
    const row = isListed ? this.#rowOf(state.selected) : undefined;
    if (state.selected !== this.#followed) row?.scrollIntoView({ block: "nearest" });
    this.#followed = state.selected;
    // Tab stops at one row; the arrows lead to the others.
    const stop = row ?? this.#body.rows[0];
    for (const each of this.#body.rows) {
      each.ariaCurrent = each === row ? "true" : null;
      each.querySelector("button")?.setAttribute("tabindex", each === stop ? "0" : "-1");
    }
  }

  /**
   * A function that is far down the order gets a row after those that are shown.
   * @param {number} routine
   */
  #rowOf(routine) {
    const { rows } = this.#body;
    const index = this.#order.indexOf(routine);
    if (index >= this.#shown && rows[this.#shown]?.dataset.routine !== String(routine)) {
      rows[this.#shown]?.remove();
      this.#addRow(routine).className = "after-gap";
    }
    return rows[Math.min(index, this.#shown)];
  }

  #fill = cached(
    /** @type {(weights: unknown, matches: Uint8Array | null, sort: string) => void} */
    (_, matches, sort) => {
      this.#columns = columnsOf(this.#store);
      const isReversed = sort.startsWith("-");
      const sorted =
        this.#columns.find(({ id }) => id === sort.replace("-", "")) ?? this.#columns[0];
      const { total } = this.#store.routineCosts;
      const keys = this.#store.profile.routines.map((_, routine) => sorted.key(routine));
      const ascends = (typeof keys[0] === "string") !== isReversed;
      /** @type {(a: number, b: number) => number} */
      const byKey = (a, b) =>
        (Number(keys[a] > keys[b]) - Number(keys[a] < keys[b])) * (ascends ? 1 : -1);
      this.#order = [...keys.keys()]
        .filter((routine) => total.weight(routine) && (!matches || matches[routine]))
        .sort((a, b) => byKey(a, b) || total.weight(b) - total.weight(a));
      this.#addHeadings(sorted, ascends);
      const isEmpty = matches && !this.#order.length;
      byId("caption").textContent = isEmpty ? "No function matches." : tableCaption(this.#store);
      byId("table-view").scrollTop = 0;
      this.#body.replaceChildren();
      this.#shown = 0;
      this.#addRows();
    },
  );

  /**
   * @param {Column} sorted
   * @param {boolean} ascends
   */
  #addHeadings(sorted, ascends) {
    const hadFocus = byId("headings").contains(document.activeElement);
    const cells = this.#columns.map(({ id, title }) => {
      const onclick = () =>
        this.#store.update({ sort: this.#store.state.sort === id ? `-${id}` : id });
      const ariaSort = id === sorted.id ? (ascends ? "ascending" : "descending") : null;
      return element(
        "th",
        { className: id, ariaSort },
        element("button", { id: `sort-${id}`, onclick }, title),
      );
    });
    byId("headings").replaceChildren(...cells);
    if (hadFocus) byId(`sort-${sorted.id}`).focus();
  }

  /** @param {number} routine */
  #addRow(routine) {
    return this.#body.appendChild(
      routineRow(
        routine,
        this.#columns.map(({ cell }) => cell(routine)),
      ),
    );
  }

  #addRows() {
    this.#body.rows[this.#shown]?.remove();
    for (const routine of this.#order.slice(this.#shown, Math.max(2 * this.#shown, ROWS_AT_A_TIME)))
      this.#addRow(routine);
    this.#shown = this.#body.rows.length;
    const waiting = this.#order.length - this.#shown;
    byId("more-rows").hidden = !waiting;
    byId("more-rows").textContent = `Show more (${counted(waiting, "function")} left)`;
  }

  /**
   * @param {EventTarget | null} target Something in a row.
   * @param {number} step How many rows further.
   */
  #select(target, step) {
    const from = target instanceof Element ? target.closest("tr") : null;
    const row = from && this.#body.rows[from.sectionRowIndex + step];
    if (!row) return;
    const selected = Number(row.dataset.routine);
    if (step) this.#store.update({ selected });
    else this.#store.go({ selected, details: true });
    row.querySelector("button")?.focus();
  }
}
