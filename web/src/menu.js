// What can be done with a function: the context menu, and the keys that copy.
import { commandOf } from "./command.js";
import { stackOf } from "./describe.js";
import { button, byId, copyText, element, placeBeside } from "./dom.js";
import { patternFor } from "./patterns.js";
import { RULES, canFollow, inOrder } from "./reshape.js";
/** @import { Box } from "./boxes.js" */
/** @import { Graph } from "./graph.js" */
/** @import { Option } from "./profile.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {{routine: number, box?: Box}} Subject
 * @typedef {[title: string, hint: string, act: () => void]} Item
 */

/** @param {Box | null} box */
const subjectOf = (box) => (box?.routine ? { routine: box.id, box } : null);

export class Menu {
  #menu = byId("menu");
  /** @type {Element | null} */
  #opener = null;
  #store;
  #graph;

  /**
   * @param {Store} store
   * @param {Graph} graph
   */
  constructor(store, graph) {
    this.#store = store;
    this.#graph = graph;
    addEventListener("contextmenu", (event) => {
      const { target } = event;
      const row = target instanceof Element ? target.closest("[data-routine]") : null;
      let subject = null;
      if (row instanceof HTMLElement) subject = { routine: Number(row.dataset.routine) };
      else if (target === byId("canvas")) subject = subjectOf(graph.boxUnder(event));
      else if (target === byId("graph")) subject = this.#subject;
      if (!subject) return;
      event.preventDefault();
      this.#open(subject, event.clientX, event.clientY);
    });
    this.#menu.addEventListener("keydown", (event) => this.#press(event));
    this.#menu.addEventListener("focusout", ({ relatedTarget }) => {
      if (!(relatedTarget instanceof Node && this.#menu.contains(relatedTarget)))
        this.#menu.hidden = true;
    });
    // Safari does not focus a button that is pressed, which would close the menu before the click.
    this.#menu.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @returns {Subject | null} What a key acts on. */
  get #subject() {
    const { view, selected } = this.#store.state;
    const isInPane = byId("details").contains(document.activeElement);
    const pointed = view === "table" || isInPane ? null : subjectOf(this.#graph.target);
    return pointed ?? (selected < 0 ? null : { routine: selected });
  }

  copyName(subject = this.#subject) {
    if (subject) copyText(this.#store.profile.routines[subject.routine].name, "the name");
  }

  copyStack(subject = this.#subject) {
    if (subject?.box) copyText(stackOf(subject.box), "the stack");
  }

  openByKey() {
    const subject = this.#subject;
    const { activeElement } = document;
    const mark = [byId("pointed"), byId("outline")].find((it) => it.offsetParent) ?? activeElement;
    const { left, bottom } = (mark ?? document.body).getBoundingClientRect();
    if (subject) this.#open(subject, left, bottom);
  }

  /**
   * @param {Subject} subject
   * @returns {Item[]}
   */
  #plainItems(subject) {
    const store = this.#store;
    const { routine: selected, box } = subject;
    /** @type {(Item | false | undefined)[]} */
    const items = [
      ["Copy the name", "C", () => this.copyName(subject)],
      box && ["Copy the stack", "Shift+C", () => this.copyStack(subject)],
      ["Find it everywhere", "", () => store.go({ search: store.profile.routines[selected].name })],
      ["Show callers and callees", "I", () => store.go({ selected, details: true })],
      !store.profile.isComparison && [
        "Copy this view's command line",
        "",
        () => copyText(commandOf(store.profile, store.state), "the command line"),
      ],
    ];
    return items.filter((item) => Array.isArray(item));
  }

  /**
   * A comparison has none, because its verdicts would no longer hold.
   * @param {Subject} subject
   * @returns {Item[]}
   */
  #reshapingItems(subject) {
    const { profile, state } = this.#store;
    const routine = profile.routines[subject.routine];
    return Object.entries(RULES)
      .filter(([flag, { field }]) => canFollow(profile, flag) && (!field || routine[field]))
      .filter(() => !profile.isComparison)
      .map(([flag, { title, field, matcherOf }]) => [
        title,
        flag,
        () => {
          /** @type {Option} */
          const step = field
            ? [flag, patternFor(profile.routines, routine, field, matcherOf)]
            : [flag];
          this.#store.go({ steps: inOrder([...state.steps, step]), zoom: [], at: [] });
        },
      ]);
  }

  /**
   * @param {Subject} subject
   * @param {number} x
   * @param {number} y
   */
  #open(subject, x, y) {
    /** @param {Item} item */
    const entry = ([title, hint, act]) => {
      const choose = () => {
        this.#close();
        act();
      };
      const made = button(title, choose, { role: "menuitem", ariaLabel: title });
      made.append(element("small", {}, hint));
      return made;
    };
    const groups = [this.#plainItems(subject), this.#reshapingItems(subject)];
    this.#opener = document.activeElement;
    this.#menu.replaceChildren(
      element("strong", {}, this.#store.profile.routines[subject.routine].label),
      ...groups
        .filter(({ length }) => length)
        .map((items) => element("div", {}, ...items.map(entry))),
    );
    this.#menu.hidden = false;
    placeBeside(this.#menu, x, y, 2);
    this.#menu.querySelector("button")?.focus();
  }

  #close() {
    if (this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
    this.#menu.hidden = true;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") this.#close();
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const entries = [...this.#menu.querySelectorAll("button")];
    const at = entries.findIndex((entry) => entry === event.target);
    entries.at((at + (event.key === "ArrowUp" ? -1 : 1)) % entries.length)?.focus();
  }
}
