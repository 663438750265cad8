title: The softmax Jacobian
intro: |
  A network sorts parcels into $C$ classes, such as early, on time and late. It gives each class a
  score. Softmax turns the vector of scores $z$ into a vector of probabilities $p$:

  $$p_i = \exp(z_i) / S$$

  Here $S$ is the sum of $\exp(z_k)$ over all classes $k$. Every score is in $S$, so every score
  moves every probability. The Jacobian $J$ is the $C \times C$ matrix of those slopes. Its entry in
  row $i$ and column $j$ is $\partial p_i / \partial z_j$.

  In a formula, type an entry of $p$ as `p_i` or `p[i]`.

sizes:
  C: [2, 5]

indices:
  i: C
  j: C

variables:
  z:
    shape: [C]
    range: [-1000, 1000]
    value: [1, 2, 0.5]
    vary:
      from: -1
      to: 2
      step: 0.5

define:
  p: softmax(z)
  J: diff(p, z)

require:
  - min(p) > 0.08
  - z[0] != z[1] and z[1] != z[2] and z[0] != z[2]

steps:
  - id: probabilities
    kind: number
    prompt: One parcel has the scores $z = {{z}}$. Compute $p$.
    answer: p
    decimals: 3
    hints:
      - Raise $e$ to each score, and add the results to get $S$.
      - Divide each of those results by $S$. Check that your three numbers add up to one.
    mistakes:
      - answer: sigmoid(z)
        feedback: That is a sigmoid of each score on its own. Softmax shares one total among the classes.
      - answer: exp(z)
        feedback: Those are the numerators. Probabilities must add up to one.
    explanation: Softmax keeps the order of the scores, and makes them positive with a total of 1.

  - id: diagonal
    kind: formula
    prompt: Write $\partial p_i / \partial z_i$, the slope of a probability in its own score.
    answer: J[i, i]
    using: [p, i]
    hints:
      - The score $z_i$ is in both the numerator and $S$, so use the quotient rule.
      - Only one term of $S$ depends on $z_i$, and that term is its own slope.
      - In your result, replace each $\exp(z_i) / S$ with the probability that it equals.
    mistakes:
      - answer: p[i]
        feedback: That treats $S$ as a constant, but $S$ also grows with $z_i$.
      - answer: -p[i]^2
        feedback: That is the change through $S$ alone. The numerator also grows with $z_i$.
      - answer: 1 - p[i]
        feedback: That is the slope of $\ln(p_i)$. One more factor gives the slope of $p_i$ itself.
    explanation: It has the same form as the sigmoid's slope. Raising a score raises its own probability.

  - id: off_diagonal
    kind: formula
    prompt: Write $\partial p_i / \partial z_j$ for $i \ne j$, the slope in another class's score.
    answer: J[i, j]
    when: i != j
    using: [p, i, j]
    hints:
      - This time the numerator is a constant. Only $S$ depends on $z_j$.
      - Differentiate $1/S$ with the chain rule.
      - Split the result into two fractions, each over $S$, and name each one.
    mistakes:
      - answer: p[i]*p[j]
        feedback: The size is right and the sign is not. When $z_j$ grows, what happens to the other outputs?
      - answer: 0
        feedback: The score $z_j$ is not in the numerator of $p_i$, but it is in $S$.
      - answer: -p[i]^2
        feedback: Check the slope of $S$. Which of its terms depends on $z_j$?
    explanation: The total is fixed, so what one class gains, the others lose in proportion to their size.

  - id: kronecker
    kind: formula
    prompt: >-
      Write one formula for $\partial p_i / \partial z_j$ that covers both cases. Use the Kronecker
      delta $\delta_{ij}$, which is 1 if $i = j$ and 0 otherwise. Type it as `delta_ij`.
    answer: J[i, j]
    using: [p, i, j]
    hints:
      - Multiply out your diagonal formula, and compare it with the other case.
      - One term is in both cases. The other appears only when $i = j$, so let the delta switch it on.
    mistakes:
      - answer: p[i]*(1 - p[j])
        feedback: That is right on the diagonal only. One of its terms should vanish when $i \ne j$.
      - answer: delta(i, j) - p[j]
        feedback: That is the slope of $\ln(p_i)$. One more factor gives the slope of $p_i$ itself.
      - answer: delta(i, j)*p[i]*(1 - p[i])
        feedback: That is right on the diagonal, but it makes every other entry zero.
    explanation: The delta term comes from the numerator, and the other term comes from $S$.

  - id: matrix
    kind: formula
    prompt: >-
      Write the whole matrix $J$, without indices. Treat $p$ as a column, so that `p^T` is a row.
      Put factors side by side as on paper, without `@`. `diag(v)` is the matrix with the vector `v`
      on its diagonal and zeros elsewhere.
    answer: J
    using: [p]
    hints:
      - Multiply out the Kronecker form, and turn each of its two terms into a matrix.
      - A term with a delta is zero off the diagonal.
      - A column times a row is a matrix that holds the product of every pair of entries.
    mistakes:
      - answer: diag(p*(1 - p))
        feedback: The diagonal is right. But the other entries are not zero.
      - answer: diag(p) - p @ p
        feedback: >-
          A row times a column is a single number, and so is numpy's `p @ p.T`. You need a matrix of
          all the pairs, written as on paper.
      - answer: eye(C) - outer(p, p)
        feedback: The entries off the diagonal are right. What multiplies the delta in the Kronecker form?
    explanation: Both terms are symmetric, so $J$ equals its own transpose.

  - id: numbers
    kind: number
    prompt: Compute $J$ for $z = {{z}}$.
    answer: J
    decimals: 3
    hints:
      - Use your probabilities from the first step, with spare digits.
      - Fill in the diagonal, then the three entries above it. Symmetry gives the rest.
      - As a check, each column should add up to zero.
    mistakes:
      - answer: diag(p*(1 - p))
        feedback: The diagonal is right. Each score also moves the other probabilities.
      - answer: diag(z) - outer(z, z)
        feedback: You have used the scores. The formula takes the probabilities.
    explanation: Each column adds up to 0, because the probabilities must still add up to 1.

  - id: shift
    kind: choice
    prompt: You add 1000 to every score. In exact arithmetic, what happens to $p$ and $J$?
    shuffle: true
    options:
      - text: Neither of them changes.
        correct: true
      - text: The largest probability moves close to 1, and $J$ moves close to zero.
        feedback: Multiplying the scores would do that. Does adding change the gaps between them?
      - text: The probabilities become nearly equal.
        feedback: The ratios of the scores move close to 1. But what sets the ratio of two exponentials?
      - text: The probabilities stay the same, but $J$ grows.
        feedback: Look at your formula for $J$. What does it depend on?
    hints:
      - Write $\exp(z_i + 1000)$ as a product.
      - Do the same to each term of $S$. What do the numerator and denominator share?
    explanation: >-
      Only the gaps between scores matter. So code may shift all the scores by any amount that
      keeps the exponentials in range.

  - id: softmax
    kind: function
    prompt: >-
      Return $p$ for a vector of scores `z`. It must be numerically stable: `np.exp(1000)` overflows,
      and `np.exp(-1000)` rounds to zero.
    arguments: [z]
    answer: p
    hints:
      - You may shift all the scores by one amount without changing the result.
      - Choose the shift so that no exponent is positive, and at least one is zero.
    explanation: With the largest score at 0, nothing overflows, and the sum is at least 1.

  - id: softmax_jacobian
    kind: function
    prompt: >-
      Return the $C \times C$ matrix $J$ for a vector of scores `z`. It must be stable too. You may
      call your `softmax`.
    arguments: [z]
    answer: J
    points: 2
    hints:
      - The argument holds scores. Turn them into probabilities first.
      - In numpy, `.T` does nothing to a vector. Look up `np.outer` and `np.diag`.
    mistakes:
      - answer: diag(p) - p @ p
        feedback: For a numpy vector, `p @ p.T` is a single number. You need a matrix of all the pairs.
      - answer: diag(z) - outer(z, z)
        feedback: The argument holds scores. The formula takes probabilities.
    explanation: The Jacobian needs only $p$, so a stable softmax makes it stable too.
