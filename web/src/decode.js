// Unpacks the data block, whose layout src/output/flame/data.h gives.
import { KINDS, waitOf } from "./profile.js";
/** @import { Profile, Samples, Tree } from "./profile.js" */

/**
 * @typedef {object} Counts
 * @property {[name: string, label: string, library: number, verdict: number][]} functions
 * @property {string[]} libraries
 * @property {number} nodeCount
 * @property {number} sampleCount
 * @property {[number, number]} [scales]
 *
 * @typedef {Counts & Pick<Profile,
 *   "style" | "events" | "firstEvent" | "threads" | "hasRealSamples" | "sources">} Description
 */

class Reader {
  #at = 0;
  #bytes;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  // Multiplies, because a shift would stop at 32 bits.
  unsigned() {
    let byte = this.#bytes[this.#at++];
    let value = byte & 127;
    for (let scale = 128; byte > 127; scale *= 128) {
      byte = this.#bytes[this.#at++];
      value += (byte & 127) * scale;
    }
    return value;
  }

  signed() {
    const value = this.unsigned();
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  text() {
    const size = this.unsigned();
    this.#at += size;
    return new TextDecoder().decode(this.#bytes.subarray(this.#at - size, this.#at));
  }
}

/** @param {string} base64 */
async function inflate(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  const [bytes] = await Promise.all([
    new Response(stream.readable).arrayBuffer(),
    writer.write(packed),
    writer.close(),
  ]);
  return new Uint8Array(bytes);
}

/**
 * @param {Reader} reader
 * @param {Description} description
 * @param {Set<number>} kinds Receives those that occur.
 * @returns {Tree}
 */
function readTree(reader, { nodeCount, threads }, kinds) {
  const column = () => new Int32Array(nodeCount);
  const [parent, firstChild, nextSibling, thread] = [column(), column(), column(), column()];
  const routine = column().fill(-1);
  const kind = new Uint8Array(nodeCount);
  const nodeOfThread = new Int32Array(threads.length);
  for (let node = 1; node < nodeCount; node++) {
    const caller = node - 1 - reader.unsigned();
    parent[node] = caller;
    nextSibling[node] = firstChild[caller];
    firstChild[caller] = node;
  }
  const occurs = new Uint8Array(KINDS.length);
  for (let node = 1; node < nodeCount; node++) {
    const label = reader.unsigned();
    if (parent[node]) {
      routine[node] = label / KINDS.length;
      kind[node] = label % KINDS.length;
      occurs[kind[node]] = 1;
      thread[node] = thread[parent[node]];
    } else {
      thread[node] = label;
      nodeOfThread[label] = node;
    }
  }
  occurs.forEach((does, index) => does && kinds.add(index));
  return { parent, firstChild, nextSibling, routine, kind, thread, nodeOfThread };
}

/**
 * @param {Reader} reader
 * @param {Description} description
 * @returns {Samples}
 */
function readSamples(reader, { sampleCount, scales = [1, 1] }) {
  const [node, channel] = [new Int32Array(sampleCount), new Int32Array(sampleCount)];
  const [weight, time] = [new Float64Array(sampleCount), new Float64Array(sampleCount)];
  for (let i = 0, highest = 0; i < sampleCount; i++) {
    node[i] = highest + reader.signed();
    highest = Math.max(highest, node[i]);
  }
  for (let i = 0; i < sampleCount; i++) channel[i] = reader.unsigned();
  for (let i = 0, recorded = 0; i < sampleCount; i++) {
    const code = reader.unsigned();
    if (code) recorded = code - 1;
    weight[i] = recorded * scales[channel[i] & 1];
  }
  for (let i = 0, now = 0; i < sampleCount; i++) time[i] = now += reader.signed();
  return { node, channel, weight, time };
}

/** @param {Samples} samples */
function channelsOf({ channel }) {
  /** @type {Set<number>} */
  const channels = new Set();
  for (let i = 0; i < channel.length; i++) {
    if (!i || channel[i] !== channel[i - 1]) channels.add(channel[i]);
  }
  return channels;
}

/**
 * @param {Samples} samples
 * @param {Description} description
 */
function durationOf(samples, { events, hasRealSamples }) {
  let end = 0;
  for (let i = 0; hasRealSamples && i < samples.time.length; i++) {
    const { unit } = events[samples.channel[i] >> 1];
    end = Math.max(end, samples.time[i] + waitOf(samples, i, unit));
  }
  return Math.ceil(end);
}

/**
 * @param {string} base64
 * @returns {Promise<Profile>}
 */
export async function decodeProfile(base64) {
  const reader = new Reader(await inflate(base64));
  /** @type {Description} */
  const description = JSON.parse(reader.text());
  /** @type {Set<number>} */
  const kinds = new Set();
  const tree = readTree(reader, description, kinds);
  const samples = readSamples(reader, description);
  return {
    ...description,
    routines: description.functions.map(([name, label, library, verdict]) => ({
      name,
      label: label || name,
      library: description.libraries[library],
      verdict,
    })),
    tree,
    samples,
    channels: channelsOf(samples),
    kinds,
    duration: durationOf(samples, description),
    isComparison: description.scales !== undefined,
  };
}
