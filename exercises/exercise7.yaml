title: Softmax meets cross-entropy
intro: |
  A network sorts parcels into $C$ classes. For one parcel it gives a vector of scores $z$. Softmax
  turns them into probabilities $ŷ$, which you can type as `y_hat`. The label $y$ is one-hot: 1
  for the true class and 0 elsewhere. The loss $L$ is the cross-entropy.

  $$ŷ_i = \exp(z_i) / \sum_k \exp(z_k)$$

  $$L = -\sum_i y_i \ln(ŷ_i)$$

  You may use the slopes of softmax, where $\delta_{ij}$ (`delta_ij`) is 1 if $i = j$ and 0 otherwise:

  $$\partial ŷ_i / \partial z_j = ŷ_i (\delta_{ij} - ŷ_j)$$

  Each half has an untidy derivative. Together they collapse to something very short. In a formula,
  type an entry of a vector as `y[i]` or `y_hat[i]`.

sizes:
  N: [1, 5]
  C: [2, 5]

indices:
  i: C
  j: C

variables:
  z:
    shape: [C]
    range: [-4, 4]
    value: [2, 1, -0.5]
    vary:
      from: -1
      to: 2
      step: 0.5
  y:
    shape: [C]
    one_hot: true
    value: [0, 1, 0]
    vary:
      - [1, 0, 0]
      - [0, 1, 0]
      - [0, 0, 1]
  Z:
    shape: [N, C]
    range: [-1000, 1000]
  Y:
    shape: [N, C]
    one_hot: true
  a:
    value: 1.5
    range: [-4, 4]
    vary: [1, 1.5, 2, 2.5]
  b:
    value: 0.3
    range: [-4, 4]
    vary: [-0.6, -0.4, 0.3, 0.7]

define:
  y_hat: softmax(z)
  L: -sum(y * log(y_hat))
  mean_loss: -sum(Y * log_softmax(Z)) / N
  p_late: softmax([a, b])[0]

require:
  - min(y_hat) > 0.04
  - z[0] != z[1] and z[1] != z[2] and z[0] != z[2]

steps:
  - id: predictions
    kind: number
    prompt: One parcel has the scores $z = {{z}}$. Compute $ŷ$.
    answer: y_hat
    decimals: 3
    hints:
      - Raise $e$ to each score, and add the results.
      - Divide each result by that total. Check that your three numbers add up to one.
    mistakes:
      - answer: sigmoid(z)
        feedback: That is a sigmoid of each score on its own. Softmax shares one total among the classes.
    explanation: Each score has moved all three probabilities, through the shared total.

  - id: loss_slope
    kind: formula
    prompt: Write $\partial L / \partial ŷ_i$, holding the other probabilities fixed.
    answer: diff(L, y_hat)[i]
    using: [y, y_hat, i]
    hints:
      - Only one term of the sum holds $ŷ_i$.
      - The label is a constant, and the slope of $\ln(u)$ is $1/u$.
    mistakes:
      - answer: -1/y_hat[i]
        feedback: That holds for the true class only. What multiplies the log?
      - answer: y_hat[i] - y[i]
        feedback: That goes back through softmax as well. Stop at the probabilities.
    explanation: It is zero for every class but the true one.

  - id: collapse
    kind: derivation
    prompt: >-
      Derive $\partial L / \partial z_j$. The score $z_j$ moves every probability, so start from a
      chain rule that sums over them. Simplify until no sum is left. Type a sum over $i$ as
      `sum_i (...)`.
    answer: diff(L, z)[j]
    using: [y, y_hat, j]
    points: 2
    hints:
      - For each $i$, multiply your last answer by the slope of softmax. A factor cancels.
      - Split the sum in two. The delta keeps just one term of its sum.
      - What do the entries of a one-hot label add up to?
    mistakes:
      - answer: -y[j]*(1 - y_hat[j])
        feedback: That is the term with $i = j$ alone. The score also moves the other probabilities.
      - answer: (y_hat[j] - y[j])*y_hat[j]*(1 - y_hat[j])
        feedback: That has a spare slope of softmax in it. The log's slope should cancel part of it.
    explanation: The gradient is $ŷ - y$, the prediction minus the label. No Jacobian has to be built.

  - id: gradient
    kind: number
    prompt: >-
      The parcel with $z = {{z}}$ has the label $y = {{y}}$. Give the slope of $L$ in each of its three
      scores.
    answer: diff(L, z)
    decimals: 3
    hints:
      - Apply the last line of your derivation to each class.
      - Only the true class should have a negative slope, and the three should add up to zero.
    mistakes:
      - answer: -y/y_hat
        feedback: Those are the slopes in the probabilities. Carry on to the scores.
      - answer: y*(y_hat - 1)
        feedback: The true class is right. Raising a wrong class's score changes the loss too.
    explanation: Descent raises the true class's score, and lowers each other score in proportion to its probability.

  - id: score_gradient
    kind: function
    prompt: >-
      A batch has $N$ parcels. Each row of `Z` holds one parcel's scores, and the same row of `Y` is
      its one-hot label. Return the gradient of the **mean** loss for `Z`, as an $N \times C$ matrix.
      It must work for scores so large that `np.exp` overflows.
    arguments: [Z, Y]
    answer: diff(mean_loss, Z)
    points: 2
    hints:
      - Each row affects only its own parcel's loss, which is one of $N$ in the mean.
      - Apply softmax to each row, using `axis=1` and `keepdims=True`.
      - Subtracting a row's largest score leaves its softmax unchanged, and prevents overflow.
    mistakes:
      - answer: N * diff(mean_loss, Z)
        feedback: That is the gradient of the total loss. This one is for the mean.
    explanation: >-
      With the predictions as rows of $Ŷ$, this is $(Ŷ - Y) / N$. It never divides by a
      probability, so it is safe even when one rounds to zero.

  - id: two_outputs
    kind: number
    prompt: >-
      Now take two classes. The score for "late" is $a = {{a}}$, and the score for "on time" is
      $b = {{b}}$. What probability does softmax give to "late"?
    answer: p_late
    decimals: 3
    hints:
      - It is the same softmax, with two terms in the total.
      - Put the exponential of the "late" score on top.
    mistakes:
      - answer: sigmoid(a)
        feedback: That ignores the other score, or treats it as zero.
      - answer: 1 - p_late
        feedback: That is the probability of "on time".
    explanation: The other output is one minus this, so it tells you nothing new.

  - id: one_score
    kind: formula
    prompt: >-
      A single sigmoid, $\sigma(t) = 1 / (1 + e^{-t})$, can give that same probability of "late".
      Write the $t$ that does so, for any scores $a$ and $b$.
    answer: logit(p_late)
    using: [a, b]
    hints:
      - Write the softmax probability of "late" as a fraction.
      - Divide its top and bottom by the top. Then compare it with the sigmoid.
    mistakes:
      - answer: b - a
        feedback: That gives the probability of "on time". A larger $a$ should make "late" more likely.
      - answer: p_late
        feedback: That is the probability itself. Which input makes the sigmoid return it?
    explanation: Only the gap between the two scores matters.

  - id: compare
    kind: choice
    prompt: >-
      Two networks are the same up to their last layer, which computes weighted sums with biases. One
      ends in two softmax outputs, and the other in one sigmoid. Which statements are true?
    shuffle: true
    options:
      - text: Only the softmax network can draw a curved boundary, since it has two scores.
        feedback: The gap between two weighted sums is itself one weighted sum.
      - text: They can represent the same predictions.
        correct: true
      - text: The softmax network needs a sigmoid first, since softmax takes probabilities.
        feedback: Look at the scores that you gave to softmax above. Were they probabilities?
      - text: The softmax network has more parameters.
        correct: true
    hints:
      - Each score is a weighted sum. What kind of function is the $t$ that you found?
      - Count the weights that feed one score, and then two.
    explanation: >-
      The second output adds parameters but no power. Adding the same amount to both scores changes
      nothing.
