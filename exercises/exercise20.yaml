title: Dropout and the L2 penalty
intro: |
  A network that predicts delivery times has memorised its training rows. Here are two remedies.

  **Dropout.** In training, each hidden activation is set to zero with probability $p$,
  independently of the others. Those that are kept are all multiplied by one factor $c$, chosen so
  that each activation's expected value is unchanged. In prediction, dropout does nothing.

  **The L2 penalty.** Training minimises $J$, which is the data loss $L$ plus a cost for large
  weights:

  $$J = L + (\lambda/2) \sum_k w_k^2$$

  Here $w$ is the vector of weights, and $\lambda$ (type `lambda`) sets the penalty's strength.
sizes:
  D: [1, 6]
variables:
  p:
    range: [0, 0.9]
    value: 0.2
    vary: [0.2, 0.6, 0.75]
  h:
    shape: [D]
    range: [-4, 4]
    value: [2, 0.8, 1.2, 3]
    vary:
      from: 0.4
      to: 3.2
      step: 0.4
  mask:
    shape: [D]
    choices: [0, 1]
    value: [1, 0, 1, 1]
    vary:
      - [1, 0, 1, 1]
      - [0, 1, 1, 0]
      - [1, 0, 0, 1]
  u:
    shape: [D]
    range: [-3, 3]
  w:
    shape: [D]
    range: [-3, 3]
    value: [3, -2, 0.5, 1]
    vary:
      - [3, -2, 0.5, 1]
      - [-1, 2, 4, 0.5]
      - [2, -3, 1, -1]
  g:
    shape: [D]
    range: [-3, 3]
    value: [0.5, 1, 0, -2]
    vary:
      - [0.5, 1, 0, -2]
      - [1, 0, -0.5, 2]
      - [0, -1, 2, 0.5]
  lambda:
    range: [0, 2]
    value: 0.2
    vary: [0.2, 0.4, 0.6]
  lr:
    range: [0.01, 1]
    value: 0.1
define:
  c: 1 / (1 - p)
  dropped: c*h*mask
  penalty: lambda/2 * sum(w**2)
  w_new: w - lr*(g + diff(penalty, w))
steps:
  - id: factor
    kind: formula
    prompt: Write the factor $c$.
    answer: c
    using: [p]
    hints:
      - An activation $h$ becomes either 0 or $c h$. How likely is each?
      - Weight the two outcomes by their probabilities, and set the total equal to $h$.
    explanation: The next layer sees the same input on average in training as in prediction.
    mistakes:
      - answer: 1/p
        feedback: Here $p$ is the probability of being dropped, not of being kept.
      - answer: 1 - p
        feedback: That shrinks the survivors. They must make up for the activations that were lost.

  - id: dropped
    kind: number
    prompt: |
      A layer's activations are $h = {{h}}$, and $p = {{p}}$. The random `mask` is {{mask}}, where
      1 means kept. Compute the activations after dropout.
    answer: dropped
    decimals: 2
    hints:
      - Zero the dropped entries first.
      - The factor depends on $p$, and not on how many entries this mask happens to keep.
    explanation: One draw may be far from $h$. Only the average over many masks equals it.
    mistakes:
      - answer: h*mask
        feedback: You zeroed the right entries. Now scale those that were kept.
      - answer: h*(1 - mask) / (1 - p)
        feedback: You read the mask the wrong way round.

  - id: backward
    kind: formula
    prompt: |
      The vector $u$ is the gradient of the loss for the activations after dropout. Write the
      gradient for $h$, the activations before it. Use `*` to multiply entry by entry.
    answer: diff(sum(u*dropped), h)
    using: [u, mask, c, p, h]
    hints:
      - Once the mask is drawn, dropout multiplies each entry by a fixed number.
      - What is that number for a kept entry, and for a dropped one?
    explanation: The backward pass reuses the forward pass's mask. A dropped unit gets no gradient.
    mistakes:
      - answer: u*mask
        feedback: The forward pass also scaled the kept entries, so their slope is not 1.
      - answer: u/(1 - p)
        feedback: Can changing a dropped activation change the loss?

  - id: dropout
    kind: function
    prompt: |
      Write `dropout(H, p, training, seed)`. `H` has one row for each delivery and one column for
      each unit, and $0 \le p < 1$. If `training` is true, return a new array with dropout applied
      to each entry independently, drawing from `np.random.default_rng(seed)`. Otherwise return the
      values of `H` as they are.
    python: checks/exercise20.py:check_dropout
    starter: |
      def dropout(H, p, training, seed):
          raise NotImplementedError
    points: 2
    hints:
      - Deal with prediction first. For training, build a mask in the shape of `H`.
      - A generator's `random(H.shape)` gives uniform numbers from 0 to 1. Compare them with `p`.
    explanation: Each row trains a different thinned network, so no unit can rely on another.

  - id: penalty
    kind: number
    prompt: With $w = {{w}}$ and $\lambda$ = {{lambda}}, compute the penalty $J - L$.
    answer: penalty
    decimals: 3
    hints:
      - Square each weight before you add.
      - Then apply the factor in front of the sum.
    explanation: Squaring makes the largest weight pay most of the cost.
    mistakes:
      - answer: lambda*sum(w**2)
        feedback: Look again at the factor in front of the sum.
      - answer: lambda/2 * norm(w)
        feedback: The penalty uses the squared length of $w$. Take no square root.

  - id: update
    kind: formula
    prompt: |
      Let $g$ be the gradient of the data loss $L$ for $w$, and `lr` the learning rate. Write the
      vector of weights after one step of gradient descent on $J$.
    answer: w_new
    using: [w, g, lr, lambda]
    hints:
      - The gradient of $J$ is the gradient of $L$ plus that of the penalty.
      - Only one term of the penalty's sum depends on a given weight. Differentiate that term.
    explanation: |
      Each step multiplies the weights by a number below 1, as well as following the data. That is
      why the penalty is also called weight decay.
    mistakes:
      - answer: w - lr*g - lambda*w
        feedback: The learning rate multiplies the whole gradient, the penalty's part included.
      - answer: w - lr*(g + 2*lambda*w)
        feedback: The penalty has a half in front. What does it do to the 2 from the square?
      - answer: g + lambda*w
        feedback: That is the gradient of $J$. Now take the step.

  - id: stepped
    kind: number
    prompt: |
      Take that step from $w = {{w}}$, with $g = {{g}}$, $\lambda$ = {{lambda}} and `lr` = {{lr}}.
      Give the new weights.
    answer: w_new
    decimals: 2
    hints:
      - Find the gradient of $J$ for each weight first.
      - A weight can move even where $g$ is zero.
    explanation: The weight that the data left alone still moved towards zero.
    mistakes:
      - answer: w - lr*g
        feedback: That is a step on $L$ alone. Include the penalty.
      - answer: w - lr*(g - lambda*w)
        feedback: Your penalty pushes the weights away from zero.

  - id: claims
    kind: choice
    prompt: Which of these are true?
    options:
      - text: Either remedy can raise the training loss and still lower the validation loss.
        correct: true
        feedback: Both remedies make the training rows harder to fit, but those rows are not the goal.
      - text: The best $\lambda$ is the one that gives the lowest training loss.
        feedback: Which $\lambda$ would that rule choose, on any data?
      - text: Dropout removes the same units for the whole of training.
        feedback: That would only be a smaller network. How often is a mask drawn?
      - text: A very large $\lambda$ can make the network underfit.
        correct: true
        feedback: With every weight near zero, the network predicts much the same for every row.
    hints:
      - Both remedies give up some fit to the training rows.
      - Think of the extremes, with no penalty and with a huge one.
    explanation: |
      Too little of either remedy overfits, and too much underfits. Tune them on validation rows.
