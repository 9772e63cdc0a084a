// Some Safari releases miscompute WebAssembly SIMD, so each browser repeats a small fit at start-up.

/**
 * A number that depends on every kernel of both models.
 * @param {typeof import("#core")} wasm
 */
export function knownAnswer(wasm) {
  const [{ edges }] = wasm.generate({ nodes: 16, groups: 2, beta: 0.6, seed: 1 });
  let answer = 0;
  for (const model of ["lpbm", "sdrem"]) {
    const settings = { model, groups: 5, start: "random", iterations: 2, seed: 1 };
    answer += new wasm.Run(new wasm.Network(16, edges, false, null), settings).finish().objective;
  }
  return answer;
}
