title: The backward pass of ReLU
sizes: {N: [1, 6]}
variables:
  x: {shape: [N], range: [-3, 3]}
  dout: {shape: [N], range: [-2, 2]}
define:
  L: sum(relu(x) * dout)
steps:
  - id: relu_backward
    kind: function
    prompt: Given `dout`, the loss's gradient for the output of ReLU, return its gradient for `x`.
    arguments: [x, dout]
    answer: diff(L, x)
