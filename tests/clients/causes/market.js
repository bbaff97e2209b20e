// Each mode spends most of its time in one known place.
function haggle(depth) {
  return depth < 2 ? depth : haggle(depth - 1) + haggle(depth - 2);
}

function sortStalls() {
  const stalls = Array.from({ length: 5000 }, (_, i) => Math.imul(i, 2654435761) >> 4);
  return stalls.sort((a, b) => a - b);
}

const prices = Array.from({ length: 500 }, (_, i) => ({ name: `fruit ${i}`, price: i / 7 }));
function printPrices() {
  return JSON.stringify(prices);
}

const baskets = new Array(500000).fill(null);
function fillBaskets(round) {
  for (let i = 0; i < 10000; i++) baskets[((round * 10000 + i) * 31) % 500000] = { i, next: {} };
}

const modes = {
  recursion: () => haggle(25),
  interpreted: () => haggle(21),
  sort: sortStalls,
  json: () => [printPrices(), printPrices(), printPrices(), printPrices()],
  garbage: fillBaskets,
};
for (let round = 0; round < 600; round++) modes[process.argv[2]](round);
