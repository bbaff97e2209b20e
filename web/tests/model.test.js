// The page's arithmetic against the model and the command line, with no browser. Each NAME.html in
// the folder was written from NAME.data, and is narrowed and reshaped at random.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { Activity } from "../src/activity.js";
import { rootsOf } from "../src/boxes.js";
import { chartRootsOf } from "../src/chart.js";
import { optionsOf } from "../src/command.js";
import { decodeProfile } from "../src/decode.js";
import { patternFor } from "../src/patterns.js";
import { BOTH_PARTS } from "../src/profile.js";
import { RULES, inOrder, reshape } from "../src/reshape.js";
import { Tour, matchRoutines, matchedCost } from "../src/search.js";
import { fragmentOf, rangeOf, stateOf } from "../src/state.js";
import { Weights } from "../src/weights.js";
/** @import { Box } from "../src/boxes.js" */
/** @import { ChartBox } from "../src/chart.js" */
/** @import { Option, Profile } from "../src/profile.js" */
/** @typedef {Record<string, number>} Sums */

const VIEWS_OF_EACH = 15;

/** @type {(program: string | undefined, ...words: string[]) => string} */
const run = (program, ...words) =>
  execFileSync(String(program), words, { encoding: "utf8", stdio: "pipe" });

/** @param {number} seed */
function diceOf(seed) {
  const below = (/** @type {number} */ end) => (seed = (seed * 48271) % 2147483647) % end;
  /** @type {<Item>(items: Item[]) => Item} */
  const pick = (items) => items[below(items.length)];
  return { below, pick };
}

/**
 * @param {Profile} profile
 * @param {ReturnType<typeof diceOf>} dice
 */
function randomView(profile, { below, pick }) {
  const { routines, threads, channels, duration } = profile;
  const event = pick([...channels]) >> 1;
  const steps = Array.from({ length: below(4) }, () => {
    const [flag, { field, matcherOf }] = pick(Object.entries(RULES));
    const routine = pick(routines.filter(({ library }) => library));
    return /** @type {Option} */ (
      field ? [flag, patternFor(routines, routine, field, matcherOf)] : [flag]
    );
  });
  return {
    ...stateOf(profile, ""),
    event,
    part: channels.has(2 * event + 1) ? below(3) : BOTH_PARTS,
    threads: pick([null, [below(threads.length)], [...threads.keys()].slice(1)]),
    time: below(2) ? rangeOf(profile, below(duration >> 1), duration / 2 + below(duration)) : null,
    steps: inOrder(steps),
  };
}

/**
 * The weight of each path of names.
 * @type {(boxes: Box[], path?: string[], sums?: Sums) => Sums}
 */
function pathsOf(boxes, path = [], sums = {}) {
  for (const box of boxes) {
    const own = box.routine ? [...path, box.routine.name] : path;
    if (box.routine) sums[own.join(";")] = (sums[own.join(";")] ?? 0) + box.weight;
    pathsOf(box.children, own, sums);
  }
  return sums;
}

/** @type {(folded: string, keysOf: (frames: string[]) => string[]) => Sums} */
function sumFolded(folded, keysOf) {
  /** @type {Sums} */
  const sums = {};
  for (const [, stack, weight] of folded.matchAll(/^(.*) ([1-9]\d*)$/gm)) {
    for (const key of new Set(keysOf(stack.split(";").slice(1))))
      sums[key] = (sums[key] ?? 0) + Number(weight);
  }
  return sums;
}

/** @param {string[]} frames */
const prefixesOf = (frames) => frames.map((_, last) => frames.slice(0, last + 1).join(";"));

/** @type {(profile: Profile, costs: {weight: (routine: number) => number}) => Sums} */
const byRoutineName = ({ routines }, costs) =>
  Object.fromEntries(
    routines.map(({ name }, i) => [name, costs.weight(i)]).filter(([, sum]) => sum),
  );

/** @type {(weights: Weights, routine: number, words: string[]) => void} */
function assertNeighboursEqual(weights, routine, words) {
  const { profile } = weights;
  const { name } = profile.routines[routine];
  const answer = JSON.parse(
    run(process.env.SCORCH, "report", ...words, "--callers", name, "--json"),
  );
  const own = answer.functions.find((/** @type {{name: string}} */ it) => it.name === name);
  const { self, total, ...neighbours } = weights.around(routine);
  const all = weights.byRoutine();
  assert.deepEqual(self.at(routine), all.self.at(routine), `self of ${name}: ${words}`);
  assert.deepEqual(total.at(routine), all.total.at(routine), `total of ${name}: ${words}`);
  for (const [side, costs] of Object.entries(neighbours)) {
    /** @type {{name: string, weight: number}[]} */
    const listed = own[side];
    const expected = Object.fromEntries(listed.map((it) => [it.name, it.weight]));
    assert.deepEqual(byRoutineName(profile, costs), expected, `${side} of ${name}: ${words}`);
  }
}

/** @type {(weights: Weights, folded: string, label: string) => void} */
function assertSumsEqual(weights, folded, label) {
  const { profile } = weights;
  const { self, total } = weights.byRoutine();
  /** @type {[Sums, (frames: string[]) => string[]][]} */
  const views = [
    [pathsOf(rootsOf(weights, false, true)), prefixesOf],
    [pathsOf(rootsOf(weights, false, false)), prefixesOf],
    [pathsOf(rootsOf(weights, true, true)), (frames) => prefixesOf(frames.reverse())],
    [byRoutineName(profile, self), (frames) => frames.slice(-1)],
    [byRoutineName(profile, total), (frames) => frames],
  ];
  for (const [sums, keysOf] of views) assert.deepEqual(sums, sumFolded(folded, keysOf), label);

  const matches = /** @type {Uint8Array} */ (matchRoutines(profile, "fn[12]$"));
  const { found = 0 } = sumFolded(folded, (frames) =>
    frames.some((it) => /fn[12]$/.test(it)) ? ["found"] : [],
  );
  assert.equal(matchedCost(weights, matches).weight, found, label);
  const tour = new Tour(rootsOf(weights, true, true), matches);
  while (tour.step(1) && !(tour.isComplete && tour.at + 1 === tour.boxes.length));
  assert.equal(
    tour.boxes.length,
    Object.keys(views[2][0]).filter((it) => /fn[12]$/.test(it)).length,
  );
}

/** @type {(box: Box) => void} */
function assertChartAddsUp(box) {
  if (box.id < 0) return;
  const children = /** @type {ChartBox[]} */ (box.children);
  const below = children.reduce((sum, child) => sum + child.weight + child.strays, 0);
  assert.equal(below + (box.parent ? box.self.weight : 0), box.weight);
  box.children.forEach(assertChartAddsUp);
}

for (const [seed, page] of readdirSync(".")
  .filter((name) => name.endsWith(".html"))
  .entries()) {
  const input = page.replace(".html", ".data");
  const block = /<script id="data"[^>]*>([^<]*)/.exec(readFileSync(page, "utf8"));
  const profile = await decodeProfile(block?.[1] ?? "");
  const hasWaits = [...profile.channels].some((channel) => channel & 1);

  test(`${page}: each thread's trees are the model's`, () => {
    const state = stateOf(profile, "");
    for (const isInverted of [false, true]) {
      for (const root of rootsOf(new Weights(profile, state), isInverted, false)) {
        const words = [`event=${state.event}`, `tid=${profile.threads[root.id].tid}`];
        const printed = run(
          process.env.PRINT_CALL_TREE,
          input,
          ...words,
          ...(isInverted ? ["inverted"] : []),
        );
        /** @type {string[]} */
        const path = [];
        const nodes = [...printed.matchAll(/^(\d+)\t(\d+)\t.*\t(.*)$/gm)].map(
          ([, level, weight, name]) => {
            path.splice(Number(level) - 1, Infinity, name);
            return [path.join(";"), Number(weight)];
          },
        );
        assert.deepEqual(pathsOf([root]), Object.fromEntries(nodes));
      }
    }
  });

  test(`${page}: any view equals its command line, and survives in a link`, () => {
    const dice = diceOf(7919 * (seed + 1));
    let withSamples = 0;
    for (let count = 0; count < VIEWS_OF_EACH; count++) {
      const state = randomView(profile, dice);
      assert.deepEqual(stateOf(profile, fragmentOf(profile, state)), state);
      const shaped = reshape(profile, state.steps);
      const weights = new Weights(shaped, state);
      const mode = hasWaits ? ["--trace-offcpu", "mixed-on-off-cpu"] : [];
      const words = /** @type {string[]} */ ([input, ...mode, ...optionsOf(profile, state).flat()]);
      assertSumsEqual(weights, run(process.env.SCORCH, "stackcollapse", ...words), words.join(" "));
      chartRootsOf(weights, new Activity(shaped, state.event, state.part)).forEach(
        assertChartAddsUp,
      );
      const { total } = weights.byRoutine();
      const present = [...profile.routines.keys()].filter((routine) => total.weight(routine));
      if (present.length) assertNeighboursEqual(weights, dice.pick(present), words);
      withSamples += Math.sign(present.length);
    }
    assert.ok(withSamples > VIEWS_OF_EACH / 2);
  });
}
