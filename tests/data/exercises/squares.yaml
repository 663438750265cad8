title: Least squares
sizes: {N: [1, 5], D: [1, 4], K: [1, 3]}
variables:
  X: {shape: [N, D], range: [-2, 2]}
  W: {shape: [D, K], range: [-2, 2]}
  Y: {shape: [N, K], range: [-2, 2]}
define:
  R: X @ W - Y
  L: sum(R^2) / N
steps:
  - {id: chain, kind: derivation, prompt: Derive the gradient for $W$., answer: "diff(L, W)", using: [X, W, Y]}
