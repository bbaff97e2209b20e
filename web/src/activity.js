// How busy threads were from moment to moment, drawn as a strip.
import { ON_CPU_COLOR } from "./colors.js";
import { freshContext } from "./dom.js";
import { BOTH_PARTS, UNTIMED } from "./profile.js";
/** @import { Profile } from "./profile.js" */

const STRIP_HEIGHT = 18;
const BAR_WIDTH = 2;

/**
 * Shares a weight among the bars that it covers, so that steady work looks steady.
 * @param {Float64Array} bars
 * @param {number} weight
 * @param {number} start In bars.
 * @param {number} length
 */
function spread(bars, weight, start, length) {
  const end = start + length;
  for (let bar = Math.max(0, Math.floor(start)); bar <= end && bar < bars.length; bar++) {
    const covered = Math.min(end, bar + 1) - Math.max(start, bar);
    bars[bar] += length ? (weight * covered) / length : weight;
  }
}

/** The samples of one event, by thread. */
export class Activity {
  /**
   * @param {Profile} profile
   * @param {number} event
   * @param {number} part
   */
  constructor(profile, event, part) {
    const { samples, tree, threads } = profile;
    this.profile = profile;
    this.unit = profile.events[event]?.unit ?? "event";
    /** @type {number[][]} */
    this.samplesOf = threads.map(() => []);
    this.weightOf = new Float64Array(threads.length);
    for (let i = 0; i < samples.node.length; i++) {
      const channel = samples.channel[i];
      if (channel >> 1 !== event || (part !== BOTH_PARTS && (channel & 1) !== part)) continue;
      if (!samples.node[i]) continue;
      const thread = tree.thread[samples.node[i]];
      if (samples.state[i] !== UNTIMED) this.samplesOf[thread].push(i);
      this.weightOf[thread] += samples.weight[i];
    }
  }

  /**
   * For each bar, the weight sampled in it, and the weight of the waits that cover it.
   * @param {number[]} threads
   * @param {number} count
   */
  #bars(threads, count) {
    const { samples, duration } = this.profile;
    const byState = [0, 1, 2].map(() => new Float64Array(count));
    const barsPerNanosecond = count / (duration + 1);
    for (const thread of threads) {
      for (const i of this.samplesOf[thread]) {
        const start = samples.time[i] * barsPerNanosecond;
        const length = this.unit === "ns" ? samples.weight[i] * barsPerNanosecond : 0;
        spread(byState[samples.state[i]], samples.weight[i], start, length);
      }
    }
    return byState;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number[]} threads
   * @param {number} width
   * @param {number} peak The weight of a full bar, unless this strip has a taller one.
   * @returns {number} The weight of its tallest bar.
   */
  paint(canvas, threads, width, peak) {
    const count = Math.max(1, Math.floor(width / BAR_WIDTH));
    const [busy, blocked, preempted] = this.#bars(threads, count);
    const { palette } = this.profile;
    const tallest = busy.reduce((a, b) => Math.max(a, b));
    const context = freshContext(canvas, width, STRIP_HEIGHT);
    for (let bar = 0; bar < count; bar++) {
      const x = Math.round((bar * width) / count);
      const across = Math.round(((bar + 1) * width) / count) - x;
      context.fillStyle = `${preempted[bar] > blocked[bar] ? palette.preempted : palette.blocked}60`;
      if (blocked[bar] || preempted[bar])
        context.fillRect(x, STRIP_HEIGHT / 2, across, STRIP_HEIGHT / 2);
      const height = Math.max(1, ((STRIP_HEIGHT - 2) * busy[bar]) / Math.max(peak, tallest));
      context.fillStyle = ON_CPU_COLOR;
      if (busy[bar]) context.fillRect(x, STRIP_HEIGHT - height, across, height);
    }
    return tallest;
  }
}
