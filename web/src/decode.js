// Unpacks the data block, whose layout src/output/flame/data.h gives.
import { assignKeys, threadKey } from "./names.js";
import { OTHER, linksOf, waitOf } from "./profile.js";
/** @import { Judgement, Profile, Routine, Samples, Tree } from "./profile.js" */

/**
 * @typedef {object} Counts
 * @property {[name: string, label: string, library: number, shade: number, isUnnamed: number,
 *   self?: Judgement, total?: Judgement][]} functions
 * @property {[path: string, color: string][]} libraries
 * @property {number} nodeCount
 * @property {number} sampleCount
 * @property {[number, number]} [scales]
 *
 * @typedef {Counts & Omit<Profile,
 *   "routines" | "tree" | "samples" | "channels" | "kinds" | "isComparison">} Description
 */

const LEAD = 1e14; // Nanoseconds from where times are counted to the start of the recording.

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
  return bytes;
}

/**
 * @param {Reader} reader
 * @param {Description} description
 * @param {Set<number>} kinds Receives those that occur.
 * @returns {Tree}
 */
function readTree(reader, { nodeCount, threads, palette }, kinds) {
  const [parent, thread] = [new Int32Array(nodeCount), new Int32Array(nodeCount)];
  const routine = new Int32Array(nodeCount).fill(-1);
  const kind = new Uint8Array(nodeCount);
  const nodeOfThread = new Int32Array(threads.length);
  for (let node = 1; node < nodeCount; node++) parent[node] = node - 1 - reader.unsigned();
  const kindCount = palette.kinds.length;
  const occurs = new Uint8Array(kindCount);
  for (let node = 1; node < nodeCount; node++) {
    const label = reader.unsigned();
    if (parent[node]) {
      routine[node] = label / kindCount;
      kind[node] = label % kindCount;
      occurs[kind[node]] = 1;
      thread[node] = thread[parent[node]];
    } else {
      thread[node] = label;
      nodeOfThread[label] = node;
    }
  }
  occurs.forEach((does, index) => does && kinds.add(index));
  return { parent, ...linksOf(parent), routine, kind, thread, nodeOfThread };
}

/**
 * @param {Reader} reader
 * @param {Description} description
 * @returns {Samples}
 */
function readSamples(reader, { sampleCount, scales = [1, 1] }) {
  const [node, channel] = [new Int32Array(sampleCount), new Int32Array(sampleCount)];
  const [weight, time] = [new Float64Array(sampleCount), new Float64Array(sampleCount)];
  const state = new Uint8Array(sampleCount);
  for (let i = 0, highest = 0; i < sampleCount; i++) {
    node[i] = highest + reader.signed();
    highest = Math.max(highest, node[i]);
  }
  for (let i = 0; i < sampleCount; i++) {
    const code = reader.unsigned();
    state[i] = code & 3;
    channel[i] = (code >> 2) * 2 + Math.sign(state[i]);
  }
  for (let i = 0, recorded = 0; i < sampleCount; i++) {
    const code = reader.unsigned();
    if (code) recorded = code - 1;
    weight[i] = recorded * scales[channel[i] & 1];
  }
  for (let i = 0, now = -LEAD; i < sampleCount; i++) time[i] = now += reader.signed() * 1000;
  for (let i = 0; i < sampleCount; i++) if (channel[i] & 1) time[i] += reader.unsigned();
  return { node, channel, state, weight, time };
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
 * That of the recording, or longer if a wait outlasts its last sample.
 * @param {Samples} samples
 * @param {Description} description
 */
function durationOf(samples, { events, duration }) {
  let end = duration;
  for (let i = 0; duration && i < samples.time.length; i++) {
    const { unit } = events[samples.channel[i] >> 1];
    end = Math.max(end, samples.time[i] + waitOf(samples, i, unit));
  }
  return end;
}

/** @param {Description} description */
function routinesOf({ functions, libraries }) {
  /** @type {Routine[]} */
  const routines = functions.map(([name, label, library, shade, isUnnamed, self, total]) => ({
    name,
    label: label || name,
    key: "",
    library: libraries[library][0],
    libraryColor: libraries[library][1],
    shade,
    isUnnamed: Boolean(isUnnamed),
    judged: self && total && { self, total },
  }));
  // Reshaping may need it.
  if (routines.length && !routines.some(({ name }) => name === OTHER))
    routines.push({ ...routines[0], name: OTHER, label: OTHER, library: "", isUnnamed: false });
  assignKeys(routines);
  return routines;
}

/**
 * @param {string} text
 * @returns {Promise<Profile>}
 */
export async function decodeProfile(text) {
  const pieces = await Promise.all(text.split(" ").map(inflate));
  const block = new Uint8Array(pieces.reduce((size, { byteLength }) => size + byteLength, 0));
  pieces.forEach((piece, i) => block.set(new Uint8Array(piece), i * pieces[0].byteLength));
  const reader = new Reader(block);
  /** @type {Description} */
  const description = JSON.parse(reader.text());
  /** @type {Set<number>} */
  const kinds = new Set();
  const tree = readTree(reader, description, kinds);
  const samples = readSamples(reader, description);
  return {
    ...description,
    threads: description.threads.map((thread) => ({ ...thread, key: threadKey(thread) })),
    routines: routinesOf(description),
    tree,
    samples,
    channels: channelsOf(samples),
    kinds,
    duration: durationOf(samples, description),
    isComparison: description.scales !== undefined,
  };
}
