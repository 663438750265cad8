title: A small convolution
intro: |
  A scanner looks for the edges of the bars in a barcode. It slides a small square **kernel** $K$
  over an image $X$. At each position where the kernel fits, it multiplies each kernel entry by the
  pixel under it, and adds the products. Those sums form the output $Y$. As is usual in neural
  networks, the kernel is not flipped.

  The kernel starts at the top left, and moves by the **stride**, both across and down. **Padding**
  first adds a border of zeros on all four sides of the image.

  For the numbers, take this image:

  $$X = {{X}}$$

  and this kernel:

  $$K = {{K}}$$
sizes:
  H: [3, 7]
  W: [3, 7]
  F: [1, 3]
variables:
  X:
    shape: [H, W]
    range: [-5, 5]
    value: [[0, 3, 3, 1], [0, 2, 3, 0], [1, 3, 2, 0]]
    vary:
      - [[0, 3, 3, 1], [0, 2, 3, 0], [1, 3, 2, 0]]
      - [[3, 0, 1, 3], [2, 0, 0, 3], [3, 1, 0, 2]]
      - [[1, 0, 3, 2], [2, 0, 3, 3], [0, 0, 2, 3]]
  K:
    shape: [F, F]
    range: [-3, 3]
    value: [[1, -1], [2, -2]]
    vary:
      - [[1, -1], [2, -2]]
      - [[-1, 1], [-2, 2]]
      - [[2, -2], [1, -1]]
  stride:
    range: [1, 3]
    integer: true
  padding:
    range: [0, 2]
    integer: true
  n:
    range: [7, 40]
    integer: true
    value: 28
    vary: [28, 32, 36]
  k:
    range: [1, 7]
    integer: true
    value: 5
    vary: [5, 7]
  p:
    range: [0, 3]
    integer: true
    value: 1
  s:
    range: [1, 4]
    integer: true
    value: 2
  columns:
    value: 60
    vary: [48, 60, 64]
  channels:
    value: 3
  kernels:
    value: 8
    vary: [6, 8, 16]
  G:
    shape: [H - F + 1, W - F + 1]
    range: [-3, 3]
    value: [[1, 0, 2], [0, -1, 0]]
    vary:
      - [[1, 0, 2], [0, -1, 0]]
      - [[0, 2, 0], [1, 0, -1]]
define:
  Y: correlate(X, K)
  width: floor((n + 2*p - k) / s) + 1
require:
  - Y[0, 0] != sum(X[:F, :F] * flip(K))
steps:
  - id: corner
    kind: number
    prompt: Compute the top left entry of $Y$, with no padding.
    answer: Y[0, 0]
    tolerance: 0
    hints:
      - Lay the kernel over the first two rows and columns of the image.
      - Multiply the entries that lie on each other, and add the four products.
    explanation: Each output is a weighted sum of one small patch, like a neuron with four inputs.
    mistakes:
      - answer: sum(X[:F, :F] * flip(K))
        feedback: You flipped the kernel. Each entry meets the pixel that lies under it.

  - id: output
    kind: number
    prompt: Compute all of $Y$, with stride 1 and no padding.
    answer: Y
    tolerance: 0
    hints:
      - Count the positions where the kernel fits, down and across. That is the shape of $Y$.
      - Move one pixel at a time. Neighbouring patches overlap.
    explanation: |
      The output is far from zero at vertical edges. Its sign says which side is brighter.
    mistakes:
      - answer: correlate(X, flip(K))
        feedback: You flipped the kernel. Use it as it is written.
      - answer: correlate(X, K.T)
        feedback: You swapped the kernel's rows and columns.

  - id: width
    kind: formula
    prompt: |
      An image is $n$ pixels wide, and a kernel is $k$ wide. The padding is $p$ pixels on each side,
      and the stride is $s$. Write the width of the output. `floor(...)` rounds down.
    answer: width
    using: [n, k, p, s]
    hints:
      - How wide is the padded image? How far can the kernel move before it meets the right edge?
      - |
        Count the whole strides that fit in that distance. The starting position gives an output
        too.
    explanation: The same rule gives the height. A stride of 2 roughly halves each side.
    mistakes:
      - answer: floor((n + p - k) / s) + 1
        feedback: The padding is added on both the left and the right.
      - answer: floor((n + 2*p - k) / s)
        feedback: You counted the moves. The kernel also gives an output before its first move.
      - answer: (n + 2*p - k) / s + 1
        feedback: That is right when the strides fit exactly. A part of a stride gives no output.

  - id: shape
    kind: number
    prompt: |
      A colour image has {{n}} rows, {{columns}} columns and {{channels}} channels. A layer applies
      {{kernels}} kernels of {{k}} by {{k}} pixels, with padding {{p}} and stride {{s}}. Each kernel
      has separate weights for every channel, and adds all its products into one output channel.
      Give the output's shape as the vector [rows, columns, channels].
    answer: '[width, floor((columns + 2*p - k) / s) + 1, kernels]'
    tolerance: 0
    hints:
      - Apply your formula to the rows, and again to the columns.
      - Each kernel makes one flat output, and those are stacked.
    explanation: |
      The input's channels are summed away. The number of kernels sets the output's depth.
    mistakes:
      - answer: '[width, floor((columns + 2*p - k) / s) + 1, channels]'
        feedback: The rows and columns are right. How many output channels does each kernel make?
      - answer: '[width, floor((columns + 2*p - k) / s) + 1, channels*kernels]'
        feedback: The rows and columns are right. A kernel adds up over the input's channels.

  - id: parameters
    kind: number
    prompt: Each kernel of that layer also has one bias. How many parameters does the layer have?
    answer: kernels * (k*k*channels + 1)
    tolerance: 0
    hints:
      - Count one kernel's weights first, over all the input's channels.
      - Every position uses the same weights and the same bias.
    explanation: The count does not depend on the image's height or width, as a dense layer's would.
    mistakes:
      - answer: kernels * k*k*channels
        feedback: Those are the weights. Add the biases.
      - answer: kernels * (k*k + 1)
        feedback: A kernel has separate weights for each input channel.
      - answer: kernels * channels * (k*k + 1)
        feedback: A kernel has one bias in all, not one for each input channel.

  - id: convolve
    kind: function
    prompt: |
      Return the output for a one-channel image `X` and a square kernel `K`, with the given `stride`
      and `padding`. There is no bias. Loops are fine.
    arguments: [X, K, stride, padding]
    answer: correlate(pad(X, padding), K, stride=stride)
    points: 2
    hints:
      - '`np.pad(X, padding)` adds the zeros. Then work out the shape of the output.'
      - The patch for output `[i, j]` starts at row `i * stride` and column `j * stride`.
    explanation: Libraries compute the same sums, for many images, channels and kernels at once.
    mistakes:
      - answer: correlate(pad(X, padding), flip(K), stride=stride)
        feedback: You flipped the kernel. Use it as it is given.

  - id: kernel_gradient
    kind: number
    prompt: |
      Return to the small $X$ and $K$, with stride 1 and no padding. The slope of the loss in each
      entry of $Y$ is

      $$G = {{G}}$$

      Compute the gradient of the loss for $K$, as a matrix in the shape of $K$.
    answer: diff(sum(G*Y), K)
    tolerance: 0
    hints:
      - The slope of one output in one kernel entry is the pixel that lay under that entry.
      - Multiply each output's patch of $X$ by that output's entry of $G$. Then add the patches.
    explanation: |
      A shared weight adds up its slopes from every position. The result is itself a convolution,
      of $X$ with $G$.
    mistakes:
      - answer: correlate(X, ones_like(G))
        feedback: You added the patches as they are. Weight each by its entry of $G$.
      - answer: correlate(X, G) / size(G)
        feedback: Slopes from different positions add. Do not average them.

  - id: shift
    kind: choice
    prompt: |
      A barcode on a plain background moves one pixel to the right. It stays far from the borders,
      and the stride is 1. What happens to the output?
    options:
      - text: Its pattern moves one place to the right.
        correct: true
      - text: Nothing changes, because the weights are shared.
        feedback: The edges are still found. Are they found at the same positions?
      - text: It changes unpredictably, because other weights now meet the bars.
        feedback: That is true of a dense layer. Which weights does each position use here?
    hints:
      - Follow one patch of the barcode as it moves.
      - The same kernel meets that patch at its new position.
    explanation: A feature that is learned in one place is detected in every place.
