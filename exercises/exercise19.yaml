title: Batch normalisation
intro: |
  A hidden unit in a network that reads parcel labels gives one value $x_i$ for each of the $N$
  images in a mini-batch. These values drift as earlier layers learn. **Batch normalisation**
  standardises them within the batch, then applies a learned scale $\gamma$ and shift $\beta$:

  - $m$ is the mean of the $x_i$;
  - $v$ is the mean of $(x_i - m)^2$, dividing by $N$;
  - $s = \sqrt{v + \epsilon}$, where $\epsilon$ = {{epsilon}} keeps $s$ above zero;
  - $z_i = (x_i - m) / s$;
  - $y_i = \gamma z_i + \beta$ is the output.

  On the way back, the next layer supplies $g_i$, the slope of the loss $L$ in $y_i$.

  For the numbers, take $x = {{x}}$, $\gamma$ = {{gamma}} and $\beta$ = {{beta}}.
sizes:
  N: [2, 6]
  D: [1, 4]
indices:
  i: N
  j: N
variables:
  epsilon:
    value: 0.001
  x:
    shape: [N]
    range: [-5, 5]
    value: [1, 2, 6]
    vary:
      - [1, 2, 6]
      - [0, 1, 5]
      - [7, 1, 4]
      - [2, 7, 3]
      - [5, 0, 4]
  gamma:
    range: [-3, 3]
    value: 2
    vary: [1.5, 2, 3]
  beta:
    range: [-3, 3]
    value: 0.5
    vary: [-1, 0.5, 1]
  g:
    shape: [N]
    range: [-3, 3]
  X:
    shape: [N, D]
    range: [-5, 5]
  G:
    shape: [N, D]
    range: [-3, 3]
  gammas:
    shape: [D]
    range: [-3, 3]
  betas:
    shape: [D]
    range: [-3, 3]
define:
  m: mean(x)
  v: mean((x - m)**2)
  s: sqrt(v + epsilon)
  z: (x - m) / s
  y: gamma*z + beta
  L: sum(g*y)
  Z: (X - mean(X, axis=0)) / sqrt(var(X, axis=0) + epsilon)
  Y: gammas*Z + betas
  batch_loss: sum(G*Y)
steps:
  - id: normalised
    kind: number
    prompt: Compute the vector $z$.
    answer: z
    decimals: 2
    hints:
      - Find $m$, then $v$, then $s$.
      - As a check, the entries of $z$ should add up to zero.
    explanation: Whatever the batch, $z$ has mean zero and a variance just below one.
    mistakes:
      - answer: (x - m) / sqrt(var(x, ddof=1) + epsilon)
        feedback: Your variance divides by $N - 1$. Batch normalisation divides by $N$.
      - answer: (x - m) / (v + epsilon)
        feedback: You divided by the variance. Look again at how $s$ is defined.

  - id: output
    kind: number
    prompt: Compute the vector $y$.
    answer: y
    tolerance: 0.02
    hints:
      - Start from your $z$.
      - Scale each entry first, then shift it.
    explanation: |
      The outputs have mean $\beta$, and a spread that $\gamma$ sets. The network learns both.
    mistakes:
      - answer: gamma*(z + beta)
        feedback: You shifted before scaling, so the shift was scaled too.
      - answer: gamma*x + beta
        feedback: The scale and shift act on the normalised values, not the raw ones.

  - id: forward
    kind: function
    prompt: |
      A layer has $D$ units. `X` has one row for each image and one column for each unit. `gammas`
      and `betas` hold each unit's scale and shift. Normalise each column on its own, with
      $\epsilon$ = {{epsilon}}, and return the outputs in the shape of `X`.
    arguments: [X, gammas, betas]
    answer: Y
    hints:
      - Each column has its own $m$ and $v$.
      - Reduce with `axis=0`, and put $\epsilon$ inside the square root.
    explanation: Each image's output now depends on the other images in its batch.
    mistakes:
      - answer: gammas*(X - mean(X, axis=0))/(std(X, axis=0) + epsilon) + betas
        feedback: You added $\epsilon$ after taking the square root. It belongs inside.
      - answer: gammas*(X - mean(X, axis=1, keepdims=True))/sqrt(var(X, axis=1, keepdims=True) + epsilon) + betas
        feedback: You normalised each row, which is layer normalisation. Work down the columns.

  - id: scale_slope
    kind: formula
    prompt: |
      Back to one unit. Write $dL/d\gamma$. Type `sum_i (...)` for a sum over $i$, or `sum(v)` to
      add up the entries of a whole vector `v`.
    answer: diff(L, gamma)
    using: [g, z]
    hints:
      - What is the slope of one output $y_i$ in $\gamma$?
      - $\gamma$ reaches the loss through every output. Apply the chain rule to each, and add.
    explanation: A parameter that all the rows share collects a slope from each of them.
    mistakes:
      - answer: sum(g)
        feedback: That is the slope in $\beta$. What does $\gamma$ multiply?
      - answer: mean(g*z)
        feedback: Any averaging in the loss is already inside $g$. Do not divide by $N$ again.

  - id: spread_slope
    kind: formula
    prompt: |
      Changing one input $x_j$ moves both $m$ and $s$. The slope of $m$ in $x_j$ is $1/N$. Write the
      slope of $s$ in $x_j$.
    answer: diff(s, x)[j]
    using: [x, m, s, z, j]
    hints:
      - Find the slope of $v$ in $x_j$, then go through the square root.
      - The path from $m$ into $v$ adds nothing, because the differences $x_i - m$ sum to zero.
    explanation: |
      An input above the mean widens the spread as it grows. One below the mean narrows it.
    mistakes:
      - answer: 2*(x[j] - m)/N
        feedback: That is the slope of $v$. Carry it through the square root.
      - answer: z[j]
        feedback: The variance is a mean, not a sum.

  - id: jacobian
    kind: formula
    prompt: |
      Write the slope of $z_i$ in $x_j$. Type `delta(i, j)` for the number that is 1 when $i = j$
      and 0 otherwise.
    answer: diff(z, x)[i, j]
    using: [z, s, i, j]
    points: 2
    hints:
      - $x_j$ can reach $z_i$ in three ways. It may be $x_i$ itself, it moves $m$, and it moves $s$.
      - Use the quotient rule on $(x_i - m)/s$, with the slopes from the last step.
      - Wherever an input minus $m$ is divided by $s$, you have an entry of $z$.
    explanation: The slope is not zero when $i$ and $j$ differ, so gradients flow between images.
    mistakes:
      - answer: delta(i, j)/s
        feedback: You held $m$ and $s$ fixed. Both depend on $x_j$.
      - answer: (delta(i, j) - 1/N)/s
        feedback: The direct path and the path through $m$ are right. Add the path through $s$.
      - answer: (delta(i, j) - z[i]*z[j]/N)/s
        feedback: The direct path and the path through $s$ are right. Add the path through $m$.

  - id: backward
    kind: function
    prompt: |
      `X` and `gammas` are as in `forward`. `G` has the shape of `X`, and holds the slope of the
      loss in each output. Return the tuple `(dX, dgammas, dbetas)`: the gradients of the loss for
      `X`, the scales and the shifts.
    arguments: [X, gammas, G]
    answer:
      dX: diff(batch_loss, X)
      dgammas: diff(batch_loss, gammas)
      dbetas: diff(batch_loss, betas)
    points: 3
    hints:
      - Recompute $s$ and $z$ for each column. Start with the gradients of the scales and shifts.
      - For one unit, the slope in $x_j$ adds up, over $i$, $\gamma g_i$ times your last answer.
      - That sum has three terms. One needs no sum, and the other two are means down a column.
    explanation: |
      Each column of `dX` sums to zero. Adding the same amount to all of a unit's inputs changes no
      output, so a bias just before this layer would never learn.

  - id: prediction
    kind: choice
    prompt: |
      Once trained, the network reads one image at a time. Suppose that it still takes $m$ and $v$
      from the batch, which is now a single image. What is the unit's output?
    options:
      - text: $\gamma x + \beta$, since there is nothing to normalise
        feedback: The mean is still subtracted. What is the mean of one number?
      - text: Undefined, because it divides by zero
        feedback: The variance is zero, but look at what else is under the square root.
      - text: Always zero, whatever the image
        feedback: That is true of $z$. One more operation follows.
      - text: Always $\beta$, whatever the image
        correct: true
    hints:
      - Follow the definitions with $N = 1$.
      - Work out $x - m$ first.
    explanation: |
      The image would be ignored. So predictions use running averages of $m$ and $v$, saved during
      training.
