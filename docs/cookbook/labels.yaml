title: Cross-entropy from integer labels
sizes: {N: [1, 5], C: [2, 5]}
variables:
  Z: {shape: [N, C], range: [-5, 5]}
  y: {shape: [N], range: [0, C - 1], integer: true}
define:
  L: -sum(one_hot(y, C) * log_softmax(Z)) / N
steps:
  - id: cross_entropy
    kind: function
    prompt: Each row of `Z` holds scores, and `y` the right classes. Return the mean cross-entropy.
    arguments: [Z, y]
    answer: L
