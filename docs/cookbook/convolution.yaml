title: The backward pass of a convolution
sizes: {W: [1, 8], K: [1, 4]}
variables:
  x: {shape: [W], range: [-2, 2]}
  kernel: {shape: [K], range: [-2, 2]}
  dout: {shape: [W - K + 1], range: [-2, 2]}
define:
  L: sum(correlate(x, kernel) * dout)
steps:
  - id: conv_backward
    kind: function
    prompt: |
      A layer slides `kernel` along `x`, with no padding and no flip. Given `dout`, the loss's
      gradient for the output, return the gradients for `x` and `kernel`.
    arguments: [x, kernel, dout]
    when: K <= W
    answer: {dx: 'diff(L, x)', dkernel: 'diff(L, kernel)'}
