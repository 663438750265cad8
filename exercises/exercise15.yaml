title: Vanishing and exploding gradients
intro: |
  You add layers to a sigmoid network that reads handwriting, and its first layers stop learning. To
  see why, shrink it to a chain with one unit in each layer.

  The sigmoid is $\sigma(z) = 1/(1 + e^{-z})$. Its slope is $p(1 - p)$, where $p = \sigma(z)$. The
  plot shows both. A unit in the chain takes the previous output $a$, forms its score $z = w a + b$
  with its own weight and bias, and passes on $\sigma(z)$.
sizes:
  K: [1, 6]
  D: [1, 4]
variables:
  z:
    range: [-6, 6]
  scores:
    value: [0, 2, -5]
    vary: [[0, 2, -5], [0, -1, 4], [0, 3, -4], [0, -2, 5]]
  w:
    range: [0.1, 8]
  n:
    range: [1, 8]
    integer: true
  weights:
    shape: [K]
    range: [-6, 6]
    value: [2, 1.5, 3]
    vary: [[2, 1.5, 3], [3, 2, 2], [1.5, 2, 2.5], [2, -3, 1.5]]
  outputs:
    shape: [K]
    range: [0, 1]
    value: [0.5, 0.8, 0.9]
    vary: [[0.5, 0.8, 0.9], [0.6, 0.5, 0.9], [0.2, 0.7, 0.5]]
  x:
    value: [0.2, 0.9, 0.5]
    vary:
      from: 0.1
      to: 0.9
      step: 0.1
  delta:
    value: -0.4
    vary: [-0.6, -0.4, 0.3, 0.7]
define:
  p: sigmoid(z)
  through: prod(weights * outputs * (1 - outputs))
plots:
  - title: The sigmoid and its slope
    x: z
    curves:
      sigmoid: sigmoid(z)
      slope: diff(sigmoid(z), z)
steps:
  - id: slopes
    kind: number
    prompt: Find the sigmoid's slope at each of the scores ${{scores}}$.
    answer: sigmoid(scores) * (1 - sigmoid(scores))
    decimals: 4
    hints:
      - Find the output $p$ for each score first.
      - Multiply each output by one minus itself. Compare your results with the plot.
    explanation: Far from 0 the slope is nearly zero. A unit out there is called saturated.
    mistakes:
      - answer: sigmoid(scores)
        feedback: Those are the outputs. Use them to find the slopes.
      - answer: scores * (1 - scores)
        feedback: The formula for the slope takes the output $p$, not the score $z$.

  - id: gap
    kind: formula
    prompt: >-
      The plot suggests that the slope never exceeds $1/4$. To prove it, find an expression $q$ with
      $p(1 - p) = 1/4 - q^2$. Give the $q$ that grows with $p$.
    answer: p - 1/2
    using: [p]
    hints:
      - Rearrange the equation to leave $q^2$ alone on one side.
      - Expand, and look for a perfect square. For which $p$ must $q$ be 0?
    explanation: >-
      A square is never negative, so the slope is at most $1/4$. It reaches that only at $z = 0$.
    mistakes:
      - answer: (p - 1/2)^2
        feedback: That is $q^2$. The step asks for $q$ itself.
      - answer: 1/2 - p
        feedback: Its square is right, but it falls as $p$ grows.

  - id: chain
    kind: number
    prompt: >-
      A chain of three units has weights ${{weights}}$. On one input, the units' outputs are
      ${{outputs}}$. Find the derivative of the last output with respect to the chain's input.
    answer: through
    decimals: 4
    hints:
      - Find how fast one unit's output changes with its input. The path runs through its score.
      - Each unit gives one factor, made of its weight and its slope. The chain rule multiplies them.
    explanation: >-
      Every weight is above 1 in size, and the gradient still shrinks. A gradient on its way back
      to an early layer is multiplied by such a product.
    mistakes:
      - answer: prod(outputs * (1 - outputs))
        feedback: Those are only the sigmoids' slopes. The path also passes through each weight.
      - answer: sum(weights * outputs * (1 - outputs))
        feedback: The factors are right, but slopes along one path do not add.
      - answer: prod(weights * sigmoid(outputs) * (1 - sigmoid(outputs)))
        feedback: The outputs have already been through the sigmoid. Do not apply it again.

  - id: chain_slope
    kind: function
    prompt: >-
      Return the derivative of a chain's last output with respect to its input. The chain has any
      length, and you get the vectors of its units' weights and outputs.
    arguments: [weights, outputs]
    answer: through
    hints:
      - Build a vector with one factor for each unit.
      - "`np.prod` multiplies the entries of a vector."
    explanation: Try 20 units with weight 1 and output 0.5. About a trillionth of the gradient is left.
    mistakes:
      - answer: sum(weights * outputs * (1 - outputs))
        feedback: The factors are right, but slopes along one path do not add.
      - answer: prod(outputs * (1 - outputs))
        feedback: Those are only the sigmoids' slopes. The path also passes through each weight.
      - answer: prod(weights * sigmoid(outputs) * (1 - sigmoid(outputs)))
        feedback: The outputs have already been through the sigmoid. Do not apply it again.

  - id: bound
    kind: formula
    prompt: >-
      A chain has $n$ units, all with the same weight $w > 0$. The biases can be anything. What is
      the largest that the derivative through the chain can be?
    answer: (w/4)^n
    using: [w, n]
    hints:
      - What is the largest factor that one unit can give?
      - Suitable biases put every unit at the steepest point of its sigmoid.
    explanation: >-
      Depth is in the exponent. So a gradient tends to vanish or to explode, and rarely keeps its
      size.
    mistakes:
      - answer: w^n
        feedback: Each unit also multiplies by the slope of its sigmoid.
      - answer: w^n/4
        feedback: Every unit has a sigmoid, not only the last one.
      - answer: n*w/4
        feedback: Slopes along one path multiply.

  - id: explode
    kind: choice
    prompt: In which long chain does the gradient grow with every unit that it passes through?
    options:
      - text: Every weight is 2, and every score is 0.
        feedback: A weight above 1 is not enough. Multiply it by the sigmoid's slope.
      - text: Every weight is 6, and every score is 0.
        correct: true
      - text: Every weight is 20, and every score is 5.
        feedback: The weight is large, but how steep is the sigmoid at that score?
      - text: Every weight is 4, and every score is 0.
        feedback: Work out one unit's factor. Is it more than 1?
    hints:
      - Work out the factor that one unit gives in each chain.
      - The gradient grows only when that factor is above 1 in size.
    explanation: >-
      A sigmoid chain explodes only with weights above 4 in size and units that are not saturated.
      Large weights tend to saturate units, so vanishing is more common.

  - id: incoming
    kind: number
    prompt: >-
      Sigmoid outputs are always positive, and that causes a second problem. In a wider network, one
      unit gets the inputs $x = {{x}}$ from sigmoids. Its score is $z = w^\top x + b$. On this
      example, the loss $L$ has $\partial L/\partial z = {{delta}}$. Find the gradient of $L$ for the
      unit's three weights.
    answer: delta * x
    decimals: 2
    hints:
      - How fast does the score change with one weight?
      - You are given the slope at the score, so the unit's own sigmoid is already counted.
    explanation: >-
      All three entries have the sign of $\partial L/\partial z$. On this example, the weights can
      only rise together or fall together.
    mistakes:
      - answer: delta * x * (1 - x)
        feedback: The path from these weights to the loss does not pass through the earlier sigmoids.

  - id: same_sign
    kind: choice
    prompt: In a sigmoid network, which gradients can never have opposite signs?
    options:
      - text: Those of all the weights in the network, on one example.
        feedback: Each unit has its own $\partial L/\partial z$. Must those agree in sign?
      - text: Those of one unit's incoming weights, averaged over a batch with positive inputs.
        feedback: >-
          One example can add (1, 3) and another (-2, -1). What are the signs of their mean?
      - text: Those of one unit's incoming weights, on one example with positive inputs.
        correct: true
      - text: Those of one unit's incoming weights, on one example with any inputs.
        feedback: What happens in the last step if one input is negative?
    hints:
      - In the last step, which factor did the three gradients share?
      - That factor changes from unit to unit, and from example to example.
    explanation: >-
      This can make descent zigzag. Batches soften it, and inputs centred on 0, such as those from
      tanh, remove it.
