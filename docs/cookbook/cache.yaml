title: A layer with a cache
sizes: {N: [1, 4], D: [1, 4], H: [1, 4]}
variables:
  x: {shape: [N, D], range: [-2, 2]}
  W: {shape: [D, H], range: [-1, 1]}
  dout: {shape: [N, H], range: [-2, 2]}
define:
  out: tanh(x @ W)
  L: sum(out * dout)
  dx: diff(L, x)
  dW: diff(L, W)
steps:
  - id: backward
    kind: function
    prompt: |
      Write `forward(x, W)`, which returns $\tanh(xW)$ and a cache of your own design.
      Then write `backward(dout, cache)`, which takes the loss's gradient for that output
      and returns `(dx, dW)`.
    in_place: true  # The backward pass may use up its cache.
    python: cache_check.py:check_layer
    starter: |
      def forward(x, W):
          raise NotImplementedError


      def backward(dout, cache):
          raise NotImplementedError
