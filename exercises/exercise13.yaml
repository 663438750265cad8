title: The perceptron rule
intro: |
  A scanner reads the marks on a paper form as small grids. A pixel is 1 for ink (#) and 0 for
  blank (.). The input $x$ lists the pixels row by row. Here are two marks on a 3x3 grid.

  ```
  cross    ring
  # . #    # # #
  . # .    # . #
  # . #    # # #
  ```

  - The cross has $x = {{cross}}$.
  - The ring has $x = {{ring}}$.

  A perceptron has a weight for each pixel and a bias $b$. Its score is $z = w^\top x + b$. Its
  output $y$ is 1 if $z > 0$, and 0 otherwise. With output 1, we say that it fires. The target $t$
  is 1 for a cross and 0 for a ring.

  The perceptron rule learns from one example at a time, with a learning rate $r$. If the output is
  right, nothing changes. If the unit should have fired but did not, add $r x$ to $w$ and $r$ to
  $b$. If it fired but should not have, subtract them.
sizes:
  D: [1, 9]
variables:
  cross:
    value: [1, 0, 1, 0, 1, 0, 1, 0, 1]
  ring:
    value: [1, 1, 1, 1, 0, 1, 1, 1, 1]
  x:
    shape: [D]
    choices: [0, 1]
    integer: true
    value: [1, 1, 1, 1, 0, 1, 1, 1, 1]
  w:
    shape: [D]
    range: [-2, 2]
    integer: true
    value: [1, 0, 1, -1, 2, 0, 1, 0, 1]
    vary:
      from: -1
      to: 2
      step: 1
  b:
    range: [-2, 2]
    integer: true
    value: -1
    vary: [-2, -1, 1]
  t:
    choices: [0, 1]
    value: 0
  r:
    choices: [0.25, 0.5, 1, 2]
    value: 1
  digits:
    value:
      - [1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1]
      - [1, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1, 1, 1]
      - [1, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1]
  digit_biases:
    value: [-15, -16, -16]
    vary: [[-15, -16, -16], [-16, -15, -17], [-14, -17, -16], [-13, -14, -15]]
require:
  - w @ x + b > 0
  - w @ x + b < 8
define:
  z: w @ x + b
  y: z > 0
  w_new: w + r*(t - y)*x
  b_new: b + r*(t - y)
steps:
  - id: score
    kind: number
    prompt: The weights are $w = {{w}}$, and $b = {{b}}$. Find the score of the ring.
    answer: z
    tolerance: 0
    hints:
      - A blank pixel adds nothing to the score.
      - Add the weights of the inked pixels, then the bias.
    explanation: The score is positive, so the unit fires. It has mistaken the ring for a cross.
    mistakes:
      - answer: w @ x
        feedback: The bias is part of the score.

  - id: new_weights
    kind: number
    prompt: Apply the rule to that ring, with $r = {{r}}$. Give the nine new weights.
    answer: w_new
    tolerance: 0
    hints:
      - Did the unit fire? Should it have?
      - Only the weights of inked pixels change, and all by the same amount.
    explanation: The pixels that caused the false alarm now count for less. The bias drops too.
    mistakes:
      - answer: w + r*x
        feedback: That raises the ring's score. Should this unit fire on a ring?
      - answer: w - r
        feedback: The centre pixel is blank. Did its weight play any part in the error?
      - answer: w
        feedback: Nothing changes only when the output equals the target. Compare them again.

  - id: rule
    kind: formula
    prompt: Write the new weight vector as one formula that covers all three cases of the rule.
    answer: w_new
    using: [w, r, t, y, x]
    hints:
      - List the four possible pairs of target and output, and what the rule does for each.
      - Look for a factor made of $t$ and $y$ that is 1, 0 or $-1$, as each case needs.
    explanation: >-
      This has the same form as a gradient step for logistic regression, with a hard output in place
      of a probability.
    mistakes:
      - answer: w + r*(y - t)*x
        feedback: Try a missed cross, with $t = 1$ and $y = 0$. Do the weights go up?
      - answer: r*(t - y)*x
        feedback: That is the change in the weights. The step asks for their new value.
      - answer: w + r*t*x
        feedback: That changes the weights even when the output is right.

  - id: update
    kind: function
    prompt: >-
      Apply the perceptron rule to one example x with target t. Return the new weights and the new
      bias, as a pair. Build a new array for the weights, and leave w as it is.
    arguments: [w, b, x, t, r]
    answer:
      w: w_new
      b: b_new
    hints:
      - Find the output first. A score of exactly 0 does not fire.
      - The bias acts as the weight of a pixel that is always 1.
    explanation: After an error, the score of that same example always moves the right way.
    mistakes:
      - answer:
          w: w + r*(t - (z >= 0))*x
          b: b + r*(t - (z >= 0))
        feedback: Does the unit fire when its score is exactly 0?

  - id: digit_scores
    kind: number
    prompt: |
      The form also has digits, on a 5x5 grid:

      ```
      three        eight        nine
      # # # # #    # # # # #    # # # # #
      . . . . #    # . . . #    # . . . #
      # # # # #    # # # # #    # # # # #
      . . . . #    # . . . #    . . . . #
      # # # # #    # # # # #    # # # # #
      ```

      Each digit gets its own perceptron, with weight 1 where that digit has ink and 0 elsewhere.
      The biases of the units for 3, 8 and 9 are ${{digit_biases}}$. The scanner reads an 8. Give the
      three scores, in that order.
    answer: digits @ digits[1] + digit_biases
    tolerance: 0
    hints:
      - With these weights, a unit counts the pixels that are inked in both its digit and the input.
      - Is any pixel inked in the 3 or the 9, but blank in the 8?
    explanation: >-
      All three scores are positive. An 8 holds all the ink of a 3 and a 9, and no weight counts
      against extra ink.
    mistakes:
      - answer: digits @ digits[1]
        feedback: Those are the counts of shared pixels. Add each unit's bias.
      - answer: sum(digits[1]) + digit_biases
        feedback: A unit has weight 0 where its own digit is blank, so it does not count all the ink.

  - id: several_fire
    kind: choice
    prompt: >-
      All three units fire on that 8. The target is 1 for the unit for 8, and 0 for the others. Which
      statements are true?
    options:
      - text: The rule lowers weights of the units for 3 and 9.
        correct: true
      - text: The rule raises weights of the unit for 8, to help it win.
        feedback: Each unit sees only its own output and target. Was the unit for 8 wrong?
      - text: There must be a bug, because the outputs of a layer always sum to 1.
        feedback: That holds for a softmax. Does anything link these three outputs?
      - text: On some other input, no unit might fire at all.
        correct: true
    hints:
      - Treat each unit as a separate perceptron with its own target.
      - Work out the three scores for an empty grid.
    explanation: >-
      The units decide separately, so any number of them can fire. To force one answer, take the
      largest score.

  - id: train_digits
    kind: function
    prompt: >-
      Write `train_digits(X, T)`. Each row of X holds the 25 pixels of a digit. T has a row for each
      example and a column of targets for each unit. Start from zero weights and biases, with
      $r = 1$. Apply the rule to every unit, one row at a time. Repeat until a whole pass makes no
      error. Return W, with 25 rows and a column for each unit, and the vector of biases b.
    python: checks/exercise13.py:check_train_digits
    starter: |
      def train_digits(X, T):
          raise NotImplementedError
    points: 2
    hints:
      - The units never affect each other, so you can train one column at a time with `update`.
      - Put a loop over the rows inside a loop over passes. Note whether each pass made an error.
      - A later update can undo an earlier one, so one pass is not enough.
    explanation: >-
      Now exactly one unit fires on each training digit. The rule found negative weights for the
      pixels that tell similar digits apart.

  - id: guarantee
    kind: choice
    prompt: >-
      Suppose that some weights and bias classify every training example correctly. What does the
      perceptron rule promise?
    options:
      - text: It finds the boundary with the widest margin between the classes.
        feedback: The rule stops changing as soon as nothing is wrong. Does it ever measure a margin?
      - text: It ends at the same weights, whatever the order of the examples.
        feedback: Updates happen only on errors, and which examples are errors depends on the order.
      - text: It makes only a finite number of errors in training.
        correct: true
      - text: It classifies smudged digits that it has never seen correctly.
        feedback: The rule sees only the training examples. Its boundary may pass very close to them.
    hints:
      - When does the rule stop changing the weights?
      - Many boundaries may separate the examples. Does the rule prefer any of them?
    explanation: >-
      This is the perceptron convergence theorem. If no boundary separates the examples, as with
      XOR, the updates never stop.
