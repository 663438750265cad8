title: Initialisation
intro: |
  You are about to train a deep network on scanned postcodes, and must choose its starting weights.
  They need to differ from each other, and to have the right size.

  A unit with $n$ inputs has the score $z = w_1 x_1 + ... + w_n x_n$. Biases start at 0. Each weight
  is drawn independently, with mean 0 and standard deviation $s$. Each input has mean square $m$:
  that is the expected value of $x_i^2$.

  You need two facts. Each term $w_i x_i$ has mean 0 and variance $s^2 m$. The terms are
  uncorrelated, so their variances add.
variables:
  n:
    range: [2, 1000]
    integer: true
    value: 400
    vary: [100, 256, 400, 784]
  s:
    range: [0.01, 2]
    value: 1
  m:
    range: [0.1, 4]
    value: 1
  width:
    value: 100
    vary: [50, 100, 150]
  small:
    value: 0.05
    vary: [0.04, 0.05, 0.06]
  depth:
    value: 5
    vary: [4, 5, 6]
  x:
    value: [1, 2]
    vary: [[1, 2], [2, 1], [3, 1], [1, 3]]
  start:
    value: 0.5
    vary: [0.3, 0.4, 0.5]
  W:
    value: [[1, 1], [1, 1]]
define:
  V: start*W
  prediction: start*sum(relu(x @ V))
  L: (prediction - 5)^2
  variance: n * s^2 * m
  gain: width * small^2 / 2
steps:
  - id: twins
    kind: number
    prompt: >-
      First try equal weights. A tiny network has two inputs, two hidden ReLU units and no biases.
      Its output $p$ is a weighted sum of the hidden outputs. All six weights are {{start}}. The
      input is ${{x}}$, and the loss is $(p - 5)^2$. Find the gradient for the four hidden weights,
      as a matrix with a row for each input and a column for each hidden unit.
    answer: diff(L, V)
    decimals: 3
    hints:
      - Find the hidden outputs and $p$. Both scores are positive, so each ReLU has slope 1.
      - For one weight, multiply the loss's slope in $p$, the unit's outgoing weight, and the input.
    explanation: The two columns are the same, so the two units will still be equal after the step.
    mistakes:
      - answer: diff(L, V)/start
        feedback: The path from a hidden unit to $p$ passes through its outgoing weight.
      - answer: diff(L, V)/2
        feedback: This loss has no factor $1/2$ to cancel the 2 from the square.

  - id: symmetry
    kind: choice
    prompt: >-
      Every weight in a network with one layer of 100 hidden units starts at 0.5. What does plain
      gradient descent do to those units, in exact arithmetic?
    options:
      - text: They drift apart once they have seen enough different examples.
        feedback: The examples differ from each other, but do two units ever see different ones?
      - text: They change, but stay copies of each other.
        correct: true
      - text: They never change, because every gradient is zero.
        feedback: Was the gradient zero in the last step?
    hints:
      - Compare the two columns of your gradient.
      - After one step, does the same argument apply again?
    explanation: The layer can do no more than one unit could. Random weights break this symmetry.

  - id: score_variance
    kind: formula
    prompt: So the weights must be random. Write the variance of the score $z$.
    answer: variance
    using: [n, s, m]
    hints:
      - Start from the variance of one term.
      - How many terms does the score have?
    explanation: More inputs spread the score further, unless the weights shrink to make up for it.
    mistakes:
      - answer: n^2 * s^2 * m
        feedback: That would hold if all the terms moved together. Here their variances add.
      - answer: n * s * m
        feedback: $s$ is a standard deviation, not a variance.
      - answer: s^2 * m
        feedback: That is the variance of a single term.

  - id: spread
    kind: number
    prompt: >-
      A unit reads $n = {{n}}$ pixels, scaled so that $m = 1$. Its weights come from the standard
      normal distribution, so $s = 1$. Find the standard deviation of its score.
    answer: sqrt(variance)
    decimals: 1
    hints:
      - Use your formula for the variance.
      - A standard deviation is the square root of a variance.
    explanation: >-
      A sigmoid is nearly flat beyond 5 on either side. With this spread, most units would start out
      saturated.
    mistakes:
      - answer: variance
        feedback: That is the variance. The step asks for the standard deviation.

  - id: fading
    kind: number
    prompt: >-
      Now try small weights, with $s = {{small}}$. Every layer has {{width}} inputs and as many ReLU
      units. A ReLU zeroes the negative half of the scores, so the mean square of its output is half
      the variance of its score. The network's inputs have $m = 1$. Find the mean square of the
      outputs after {{depth}} layers.
    answer: gain^depth
    figures: 3
    hints:
      - Find the mean square after one layer. It is the next layer's $m$.
      - Each layer multiplies the mean square by the same factor.
    explanation: The signal fades with every layer, and so does the gradient on its way back.
    mistakes:
      - answer: (2*gain)^depth
        feedback: You left out the effect of the ReLUs.
      - answer: (2*gain)^depth / 2
        feedback: Every layer has ReLUs, not only the last.
      - answer: gain
        feedback: That is the mean square after one layer.

  - id: relu_scale
    kind: formula
    prompt: >-
      Which standard deviation $s$ makes a ReLU layer with $n$ inputs keep the mean square unchanged?
    answer: sqrt(2/n)
    using: [n]
    hints:
      - Write the factor by which one ReLU layer multiplies the mean square.
      - Set that factor to 1, and solve for $s$.
    explanation: >-
      This is He initialisation. For tanh, which does not zero half of its scores, a variance of
      $1/n$ is usual.
    mistakes:
      - answer: 2/n
        feedback: That is the variance of a weight. The step asks for its standard deviation.
      - answer: sqrt(1/n)
        feedback: That suits a layer with no ReLU. What does the ReLU do to the mean square?

  - id: init_layer
    kind: function
    prompt: >-
      Write `init_layer(n_in, n_out, seed)` for a ReLU layer. Return W, of shape (n_in, n_out), and a
      vector b of n_out zeros. Draw the weights with mean 0 and the standard deviation that you just
      found. The same seed must give the same weights, and another seed different ones.
    python: checks/exercise17.py:check_init_layer
    starter: |
      def init_layer(n_in, n_out, seed):
          raise NotImplementedError
    points: 2
    hints:
      - Make a generator with `np.random.default_rng(seed)`.
      - Its `normal` method takes a mean, a standard deviation and a shape.
      - A column of W belongs to one unit. How many inputs does that unit have?
    explanation: The biases can all be 0, because the random weights already make the units differ.

  - id: advice
    kind: choice
    prompt: Which statements about starting weights are true?
    options:
      - text: The standard normal distribution is the best choice for any layer.
        feedback: Look again at the spread of the score that it gave.
      - text: A unit with more inputs should start with smaller weights.
        correct: true
      - text: The smaller the weights, the safer, as long as they differ.
        feedback: What happened to the signal after a few layers of small weights?
      - text: The right scale depends on the activation.
        correct: true
      - text: With the right scale, gradient descent is sure to find the best weights.
        feedback: The scale keeps the first gradients useful. Does it say where descent will end?
    hints:
      - You have seen weights that were too large, and weights that were too small.
      - Where did each part of your formula for $s$ come from?
    explanation: >-
      A good start keeps the signal at about the same size in every layer. It lets learning begin,
      and promises no more.
