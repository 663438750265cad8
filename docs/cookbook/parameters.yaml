title: Gradients in a dictionary
sizes: {N: [1, 4], D: [1, 4], K: [1, 3]}
variables:
  X: {shape: [N, D], range: [-2, 2]}
  Y: {shape: [N, K], range: [-2, 2]}
  W: {shape: [D, K], range: [-1, 1]}
  b: {shape: [K], range: [-1, 1]}
define:
  L: sum((X @ W + b - Y)^2) / (2*N)
  dW: diff(L, W)
  db: diff(L, b)
steps:
  - id: gradients
    kind: function
    prompt: |
      `params` is a dict with the keys `"W"` and `"b"`. The loss is the sum of the squares of
      $XW + b - Y$, divided by twice the number of rows. Return its gradients, in a dict with
      the same keys.
    python: parameters_check.py:check_gradients
    starter: |
      def gradients(params, X, Y):
          raise NotImplementedError
