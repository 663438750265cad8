title: McCulloch-Pitts units and XOR
intro: |
  A McCulloch-Pitts unit is the oldest model of a neuron. Its inputs are 0 or 1. It multiplies each
  input by a weight and adds them up. It fires, with output 1, when that sum is at least its
  threshold $\theta$. Otherwise its output is 0. Nothing is learned: you choose the numbers.

  A hall lamp has two switches, $x_1$ and $x_2$. It should be lit when exactly one switch is on.
  This rule is called XOR. You will build it from such units.

  When a step asks for four outputs, give them for $(x_1, x_2)$ = (0, 0), (0, 1), (1, 0) and (1, 1),
  in that order. The plot shows these inputs, and the boundary of a unit with weights (1, 1) and
  threshold 0.5. That unit fires above the line.
sizes:
  N: [1, 6]
  D: [1, 4]
variables:
  X:
    shape: [N, D]
    choices: [0, 1]
    integer: true
    value: [[0, 0], [0, 1], [1, 0], [1, 1]]
  w:
    shape: [D]
    range: [-2, 2]
    integer: true
    value: [2, -1]
    vary: [[2, -1], [-1, 2], [3, -2], [-2, 3], [3, -1]]
  theta:
    range: [-2, 2]
    integer: true
    value: 1
    vary: [0, 1, 2]
  switches:
    value: 5
    vary: [3, 5, 7, 9]
  weight:
    value: 2
    vary: [2, 3, 4]
  x1:
    range: [-0.5, 1.5]
  x2:
    range: [-0.5, 1.5]
require:
  - sum(X @ w == theta) > 0
define:
  output: X @ w >= theta
  first: sum(X, axis=1) >= 1
  second: sum(X, axis=1) >= 2
plots:
  - title: XOR and the boundary of one unit
    x: x1
    y: x2
    boundary: x1 + x2 - 0.5
    points:
      lit: [[0, 1], [1, 0]]
      dark: [[0, 0], [1, 1]]
steps:
  - id: outputs
    kind: number
    prompt: A unit has weights ${{w}}$ and threshold {{theta}}. Give its four outputs.
    answer: output
    tolerance: 0
    hints:
      - For each input, add the weights of the switches that are on.
      - Compare each sum with the threshold. Reaching it is enough.
    explanation: A positive weight pushes the unit towards firing, and a negative one holds it back.
    mistakes:
      - answer: X @ w > theta
        feedback: What does the unit do when the sum equals the threshold?
      - answer: X @ w
        feedback: Those are the weighted sums. An output is 0 or 1.

  - id: majority
    kind: number
    prompt: >-
      A unit has {{switches}} inputs, each with weight {{weight}}. It must fire exactly when more
      than half of them are on. What is the largest threshold that works?
    answer: weight*(switches + 1)/2
    tolerance: 0
    hints:
      - How many inputs make the smallest majority?
      - The unit must just fire at the weighted sum of that many inputs.
    explanation: With equal weights a unit is a counter. Other thresholds turn it into OR or AND.
    mistakes:
      - answer: (switches + 1)/2
        feedback: That counts the inputs. The threshold is compared with their weighted sum.
      - answer: weight*switches
        feedback: That unit fires only when every input is on.
      - answer: weight*switches/2
        feedback: That threshold works, but a larger one does too. Which sums can occur?

  - id: fires
    kind: function
    prompt: >-
      Each row of X is one input. Return the unit's output for each row, as an array of 0s and 1s.
      The weights are w, and the threshold is theta.
    arguments: [X, w, theta]
    answer: output
    hints:
      - One matrix product gives the weighted sums of all the rows.
      - A comparison gives True or False for each sum, and `.astype(int)` turns those into numbers.
    explanation: Every modern unit starts with this weighted sum. Its bias is minus the threshold.
    mistakes:
      - answer: X @ w > theta
        feedback: What does the unit do when the sum equals the threshold?

  - id: plotted
    kind: choice
    prompt: On which input does the plotted unit disagree with XOR?
    options:
      - text: Both switches off
        feedback: The sum there is 0, so the unit does not fire. Should the lamp be lit?
      - text: Only the first switch on
        feedback: The sum there is 1, so the unit fires. Should the lamp be lit?
      - text: Only the second switch on
        feedback: The sum there is 1, so the unit fires. Should the lamp be lit?
      - text: Both switches on
        correct: true
    hints:
      - Which points lie above the line?
      - Look for a point where the unit fires but the lamp should be dark.
    explanation: This unit computes OR, which agrees with XOR on three inputs out of four.

  - id: one_unit
    kind: choice
    prompt: Could other weights and another threshold make one unit compute XOR?
    options:
      - text: Yes, if one weight is negative and the other is positive.
        feedback: >-
          Try weights $(1, -1)$. Can both lit inputs reach a threshold that (0, 0) does not reach?
      - text: No. No straight line has the lit points on one side and the dark ones on the other.
        correct: true
      - text: No. XOR has degree two, and a network needs one layer for each degree of a polynomial.
        feedback: >-
          Layers do not count degrees. AND is the product $x_1 x_2$, and one unit computes it.
      - text: Yes, if the weights may be fractions.
        feedback: Fractions move and turn the boundary. Do they change its shape?
    hints:
      - What shape is the set of points where the weighted sum equals the threshold?
      - On the plot, join the two lit points. Then join the two dark points.
    explanation: >-
      The sums of the two lit inputs add to $w_1 + w_2$, and so do those of the two dark inputs. So
      the first pair cannot both reach a threshold that the second pair both miss.

  - id: hidden_layer
    kind: number
    prompt: >-
      Add two hidden units, each with weights (1, 1). The first has threshold 1, and the second has
      threshold 2. Give their outputs as a matrix, with a row for each of the four inputs and a
      column for each unit.
    answer: transpose(vstack(first, second))
    tolerance: 0
    hints:
      - Both units see the same sum, which is the number of switches that are on.
      - Compare that count with 1 for the first column, and with 2 for the second.
    explanation: >-
      The units compute OR and AND. Both lit inputs now land on the same point, which one line can
      cut off from the others.
    mistakes:
      - answer: transpose(vstack(second, first))
        feedback: The columns are swapped. The unit with threshold 1 comes first.

  - id: xor_network
    kind: function
    prompt: >-
      Finish the lamp. Write `xor_network()`, which returns four things: W, thetas, v and theta.
      W is a 2x2 matrix with a column of weights for each hidden unit, and thetas holds their two
      thresholds. The output unit reads the hidden outputs, with its two weights v and its threshold
      theta. Any numbers that compute XOR pass.
    python: checks/exercise12.py:check_xor_network
    starter: |
      def xor_network():
          raise NotImplementedError
    points: 2
    hints:
      - You can keep the hidden units of the last step. Only the output unit is left to choose.
      - Say XOR in words, using "at least one" and "both".
      - One hidden unit should push the output on. The other must be able to cancel it.
    explanation: >-
      The hidden layer gives the inputs new coordinates, in which one line is enough. Deep networks
      learn such coordinates for themselves.

  - id: no_thresholds
    kind: choice
    prompt: >-
      Suppose that the hidden units pass on their weighted sums, with no threshold. The output unit
      keeps its threshold. Can the network still compute XOR?
    options:
      - text: No, since it then acts as a single unit.
        correct: true
      - text: Yes, since it still has two layers of weights.
        feedback: Write the output unit's sum in terms of $x_1$ and $x_2$. What form does it take?
      - text: Only with more than two hidden units.
        feedback: Add up ten weighted sums of $x_1$ and $x_2$, and collect the terms. What is left?
    hints:
      - Put the hidden sums into the output unit's sum.
      - Collect the terms in $x_1$, and then those in $x_2$.
    explanation: >-
      A weighted sum of weighted sums is one weighted sum. Layers add power only with something
      nonlinear between them.
