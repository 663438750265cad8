title: ReLU, dead units and maxout
intro: |
  A network that flags faulty pumps learns slowly with sigmoids, so you try other activations. Each
  unit first forms a score $z$, its weighted sum plus its bias.

  - ReLU gives $\max(0, z)$.
  - Leaky ReLU gives $z$ if $z > 0$, and $\alpha z$ otherwise. The leak $\alpha$ is a small
    positive number.
  - A maxout unit forms several scores, each with its own weights and bias, and gives the largest.

  A batch has the scaled readings of four pumps, one pump in each row. The columns are vibration
  and heat.

  $$X = {{X}}$$

  One unit has weights $w = {{w}}$ and bias $b = {{b}}$. For row $i$, let $g_i$ be the slope of the
  loss $L$ in that unit's output. Take $g = {{g}}$ throughout. Any factor $1/N$ is already in $g$,
  so the rows' contributions to a gradient simply add.
sizes:
  N: [1, 6]
  D: [1, 4]
  K: [2, 4]
variables:
  X:
    shape: [N, D]
    range: [-3, 3]
    value: [[1, 2], [3, 1], [0, 2], [2, 0]]
  w:
    shape: [D]
    range: [-2, 2]
    value: [2, -1]
    vary: [[2, -1], [3, -1], [-1, 2], [-2, 3], [2, -2]]
  b:
    range: [-2, 2]
    value: -1
    vary: [-1.5, -1, -0.5]
  g:
    shape: [N]
    range: [-2, 2]
    value: [0.5, -1, 2, 0.5]
    vary: [[0.5, -1, 2, 0.5], [1, 0.5, -2, 1], [-1, 2, 0.5, 1]]
  alpha:
    range: [0.01, 0.3]
    value: 0.1
    vary: [0.05, 0.1, 0.2]
  W:
    shape: [D, K]
    range: [-2, 2]
    value: [[1, -1], [-1, 2]]
  c:
    shape: [K]
    range: [-2, 2]
    value: [-3, -2]
    vary: [[-3, -2], [-4, -2], [-3, -1], [-5, -2]]
  score:
    range: [-3, 3]
require:
  - min(abs(X @ w + b)) > 0
define:
  z: X @ w + b
  L: g @ relu(z)
  L_leaky: g @ maximum(z, alpha*z)
  largest: max(X @ W + c, axis=1)
plots:
  - title: ReLU and leaky ReLU
    x: score
    curves:
      ReLU: relu(score)
      leaky: maximum(score, alpha*score)
steps:
  - id: outputs
    kind: number
    prompt: The unit is a ReLU. Find its output for each of the four pumps.
    answer: relu(z)
    decimals: 1
    hints:
      - Find each row's score first, bias included.
      - Keep the positive scores, and replace the others by 0.
    explanation: The unit is on for some pumps and off for others. That switch makes it nonlinear.
    mistakes:
      - answer: z
        feedback: Those are the scores. Now apply the activation.
      - answer: relu(X @ w) + b
        feedback: The bias goes in before the activation.
      - answer: z > 0
        feedback: Those are the slopes. A ReLU passes a positive score on unchanged.

  - id: relu_gradient
    kind: number
    prompt: Find the gradient of $L$ for the two weights of that ReLU unit.
    answer: diff(L, w)
    decimals: 2
    hints:
      - What is the slope of ReLU at a positive score, and at a negative one?
      - Multiply each row of $X$ by its $g_i$ and by the slope at its score. Then add the rows.
    explanation: >-
      Where a ReLU is on, the gradient passes through at full size, while a sigmoid passes a quarter
      at most. Where it is off, nothing passes.
    mistakes:
      - answer: X.T @ g
        feedback: You counted every row. What gets through where the unit is off?
      - answer: X.T @ (g * relu(z))
        feedback: You multiplied by the unit's output. The chain rule needs its slope.
      - answer: X.T @ (g * (z > 0)) / N
        feedback: The factor $1/N$ is already in $g$.

  - id: dead
    kind: choice
    prompt: >-
      A step that is too long leaves the bias at $-20$, and the score is now negative for every
      training row. The inputs stay fixed. What does plain gradient descent do to this ReLU unit?
    options:
      - text: It recovers slowly, just as a saturated sigmoid can.
        feedback: A saturated sigmoid has a tiny slope. Is the slope here tiny, or something else?
      - text: Its weights stay fixed, but its bias climbs back.
        feedback: The path from the bias to the loss passes through the ReLU too.
      - text: It never changes again.
        correct: true
      - text: It recovers if you raise the learning rate enough.
        feedback: A step is the learning rate times the gradient. What is the gradient?
    hints:
      - Redo the last step with every score negative.
      - Then do the same for the bias.
    explanation: >-
      The unit is dead: its gradient is exactly zero on every row. Saturation is a different
      failure, where the gradient is small but still there.

  - id: dead_share
    kind: function
    prompt: >-
      A layer of ReLU units has a column of weights in W and a bias in c for each unit. Call a unit
      dead if its output is 0 for every row of X. Return the share of units that are dead, from 0
      to 1.
    arguments: [X, W, c]
    answer: mean(max(X @ W + c, axis=0) <= 0)
    hints:
      - The matrix of scores has a row for each pump and a column for each unit.
      - Reduce each column to one True or False with `np.all`, then take the mean.
    explanation: >-
      Many zero outputs are normal. The warning sign is a unit that is off for all of the data.
    mistakes:
      - answer: mean(X @ W + c <= 0)
        feedback: That is the share of outputs that are 0. A dead unit is off for every row.
      - answer: mean(max(X @ W + c, axis=1) <= 0)
        feedback: That counts the rows where every unit is off. A unit is a column.
      - answer: mean(min(X @ W + c, axis=0) <= 0)
        feedback: One row where a unit is off does not make it dead.
      - answer: mean(max(X @ W + c, axis=0) < 0)
        feedback: What does a ReLU give when its score is exactly 0?

  - id: leaky_gradient
    kind: number
    prompt: >-
      Make the single unit a leaky ReLU with $\alpha = {{alpha}}$. Keep its bias at $-20$, so that
      every score is negative. Find the gradient of $L$ for its two weights.
    answer: diff(L_leaky, w)
    with:
      b: -20
    decimals: 3
    hints:
      - What is the slope of leaky ReLU at a negative score?
      - All four rows now count, with the same slope.
    explanation: The gradient is small but not zero, so the unit can still learn its way back.
    mistakes:
      - answer: X.T @ g
        feedback: That uses a slope of 1. Which side of the bend are these scores on?

  - id: leaky_backward
    kind: function
    prompt: >-
      Return the gradients of $L$ for w and for b, as a pair, for one leaky ReLU unit. The scores may
      have either sign. As before, g holds the slope of $L$ in each row's output.
    arguments: [X, w, b, alpha, g]
    answer:
      dw: diff(L_leaky, w)
      db: diff(L_leaky, b)
    points: 2
    hints:
      - Find the scores, then use `np.where` to pick each row's slope.
      - Multiply g by those slopes to get the gradient at the scores. Both results come from that.
    explanation: With a leak of 0, this is the backward pass of a plain ReLU.
    mistakes:
      - answer:
          dw: X.T @ (g * (z > 0))
          db: sum(g * (z > 0))
        feedback: That is the backward pass of a plain ReLU. What is the slope at a negative score?
      - answer:
          db: sum(g)
        feedback: The path from the bias to the loss passes through the activation too.

  - id: maxout
    kind: number
    prompt: >-
      A maxout unit forms two scores. The first has weights $(1, -1)$, and the second has weights
      $(-1, 2)$. Their biases are ${{c}}$. Find the unit's output for each of the four pumps.
    answer: largest
    tolerance: 0
    hints:
      - Work out both scores for each row of $X$.
      - Keep the larger of the two, whatever its sign.
    explanation: >-
      The gradient flows through whichever score wins, so there is no fixed flat side. The price is
      a second set of weights.
    mistakes:
      - answer: relu(largest)
        feedback: Maxout compares its scores with each other, not with 0.
      - answer: max(X @ W, axis=1)
        feedback: Add each score's bias before you compare.

  - id: special_cases
    kind: choice
    prompt: >-
      With suitable weights and biases, which functions of $z$ can one maxout unit with two scores
      match exactly?
    options:
      - text: ReLU
        correct: true
      - text: The sigmoid
        feedback: The larger of two straight lines has one bend, and is straight everywhere else.
      - text: Leaky ReLU, with a leak below 1
        correct: true
      - text: The absolute value
        correct: true
      - text: A jump from 0 to 1 at zero
        feedback: Two lines meet where the winner changes. Can the output jump there?
    hints:
      - Each score is a straight line in $z$, and a line may be flat.
      - Sketch each function. Is it the upper edge of two crossing lines?
    explanation: >-
      Pair $z$ with $0$, $\alpha z$ or $-z$. Maxout learns the shape of its activation along with
      its weights.
