title: The stairs network, backward
intro: |
  This network decides whether a 2 × 2 image shows stairs. The images and starting weights are from
  Ben Gorman's "Neural Networks - A Worked Example". You will find the gradient of its loss, one
  matrix at a time.

  Each of the $N$ rows of $X$ is an image: a 1, then its pixels. The same row of $Y$ is its one-hot
  label. The first rows of the weights $W_1$ and $W_2$ are the biases. The forward pass is:

  1. $Z_1 = X W_1$.
  2. $S$ is the sigmoid of each entry of $Z_1$.
  3. $A$ is $S$ with a column of ones added on the left.
  4. $Z_2 = A W_2$.
  5. $P$ is the softmax of each row of $Z_2$.
  6. $L$ is the **mean** cross-entropy of the $N$ images.

  Here $N = 4$, and the forward pass has been done for you. Use numpy or a calculator for the rest.

  $$X = {{X}}$$

  $$A = {{A}}$$

  $$W_2 = {{W2}}$$

  $$P = {{P}}$$

  $$Y = {{Y}}$$

  The gradient of $L$ for a matrix has that matrix's shape. In a formula, type `@` for the matrix
  product, `*` to multiply entry by entry, and `.T` for the transpose.

sizes:
  N: [1, 5]
  D: [1, 4]
  H: [1, 4]
  C: [2, 4]

variables:
  images:
    shape: [N, D]
    range: [-2, 2]
    value:
      - [252, 4, 155, 175]
      - [175, 10, 186, 200]
      - [82, 131, 230, 100]
      - [115, 138, 80, 88]
  Y:
    shape: [N, C]
    one_hot: true
    value:
      - [1, 0]
      - [1, 0]
      - [0, 1]
      - [0, 1]
  W1:
    shape: [D + 1, H]
    range: [-1, 1]
    value:
      - [-0.00469, 0.00797]
      - [-0.00256, 0.00889]
      - [0.00146, 0.00322]
      - [0.00816, 0.00258]
      - [-0.00597, -0.00876]
  W2:
    shape: [H + 1, C]
    range: [-1, 1]
    value:
      - [-0.00588, -0.00232]
      - [-0.00647, 0.00540]
      - [0.00374, -0.00005]

define:
  X: hstack(ones(N, 1), images)
  Z1: X @ W1
  S: sigmoid(Z1)
  A: hstack(ones(N, 1), S)
  Z2: A @ W2
  P: softmax(Z2)
  L: -sum(Y * log(P)) / N
  V: W2[1:]
  G2: diff(L, Z2)
  G1: diff(L, Z1)

steps:
  - id: G2
    kind: number
    prompt: >-
      For one image, the gradient of its own loss for its row of $Z_2$ is its prediction minus its
      label. Compute $G_2$, the gradient of the mean loss $L$ for $Z_2$. The factor $1/N$ goes in
      here, and only here.
    answer: G2
    decimals: 5
    hints:
      - Each row of $Z_2$ affects just one of the losses in the mean.
      - Subtract the labels from the predictions, and then allow for the mean.
    mistakes:
      - answer: N*G2
        feedback: That is the gradient of the total loss. $L$ is the mean.
    explanation: Each row adds up to zero. The true class has the negative entry, so descent raises its score.

  - id: rule_W2
    kind: formula
    prompt: Write the gradient of $L$ for $W_2$. The factor $1/N$ is already in $G_2$.
    answer: diff(L, W2)
    using: [A, G2]
    hints:
      - One weight joins a column of $A$ to a column of $Z_2$. Its slope adds up a term from each image.
      - Arrange a matrix product that sums over the images and has the shape of $W_2$.
    mistakes:
      - answer: diff(L, W2) / N
        feedback: That divides by $N$ a second time.
    explanation: A layer's weight gradient pairs what went into the layer with the gradient at its output.

  - id: dW2
    kind: number
    prompt: Compute the gradient of $L$ for $W_2$. Your $G_2$ already holds the $1/N$.
    answer: diff(L, W2)
    decimals: 4
    hints:
      - Each entry pairs one column of $A$ with one column of $G_2$.
      - The first row holds the column sums of $G_2$. Each row should add up to zero.
    mistakes:
      - answer: N * diff(L, W2)
        feedback: That is the gradient of the total loss. The $1/N$ has gone missing.
      - answer: diff(L, W2) / N
        feedback: That divides by $N$ a second time.
    explanation: The first row is the biases' gradient. It is small because the two classes nearly cancel.

  - id: rule_S
    kind: formula
    prompt: >-
      Let $V$ be $W_2$ without its first row. Write the gradient of $L$ for $S$. The factor $1/N$ is
      already in $G_2$.
    answer: diff(L, S)
    using: [G2, V]
    hints:
      - $Z_2$ is $SV$ plus the biases. One hidden value feeds every output of its image.
      - Arrange a matrix product that sums over the outputs and has the shape of $S$.
    mistakes:
      - answer: diff(L, S) / N
        feedback: That divides by $N$ a second time.
    explanation: The gradient goes back through the same weights. The biases drop out, since $S$ does not feed them.

  - id: rule_Z1
    kind: formula
    prompt: >-
      Go back through the sigmoid. Write $G_1$, the gradient of $L$ for $Z_1$. The factor $1/N$ is
      still in $G_2$.
    answer: G1
    using: [G2, V, S]
    hints:
      - Each entry of $Z_1$ affects only the matching entry of $S$.
      - A sigmoid with output $s$ has the slope $s(1 - s)$.
      - Scale each entry of your last answer by its own slope. Use brackets to fix the order.
    mistakes:
      - answer: diff(L, S)
        feedback: That is the gradient for $S$. The sigmoid's slope is missing.
      - answer: diff(L, S) * sigmoid(S) * (1 - sigmoid(S))
        feedback: $S$ is already the sigmoid's output. Do not apply the sigmoid again.
    explanation: The sigmoid acts entry by entry, so its step backward does too.

  - id: G1
    kind: number
    prompt: Compute $G_1$. Do not divide by $N$ again. The entries are small, so you may write them like `1.23e-4`.
    answer: G1
    figures: 3
    hints:
      - $S$ is the last two columns of $A$, and $V$ is the last two rows of $W_2$.
      - Do the matrix product first. Then scale each entry by the slope of its sigmoid.
    mistakes:
      - answer: diff(L, S)
        feedback: That is the gradient for $S$. The sigmoid's slope is missing.
      - answer: (G2 @ reshape(V, (C, H))) * S * (1 - S)
        feedback: $V$ happens to be square here, which hides a missing transpose.
      - answer: (G2 @ W2[:-1].T) * S * (1 - S)
        feedback: You have dropped the wrong row of $W_2$. The biases are its first row.
    explanation: Tiny weights and a slope of at most 1/4 have shrunk the gradient by a factor of over 300.

  - id: dW1
    kind: number
    prompt: >-
      Compute the gradient of $L$ for $W_1$. Your $G_1$ already holds the $1/N$. Keep spare digits in
      it, since the pixels are large.
    answer: diff(L, W1)
    decimals: 4
    hints:
      - This layer works like the second one. What went into it, and what is the gradient at its output?
      - Each entry pairs one column of $X$ with one column of $G_1$.
    mistakes:
      - answer: N * diff(L, W1)
        feedback: That is the gradient of the total loss. The $1/N$ has gone missing.
      - answer: diff(L, W1) / N
        feedback: That divides by $N$ a second time.
      - answer: X.T @ diff(L, S)
        feedback: That skips the sigmoid's slope. Use $G_1$.
    explanation: The pixels' weights get far larger gradients than the biases, because their inputs are far larger.

  - id: backward
    kind: function
    prompt: >-
      Return the gradients of the mean loss for $W_1$ and $W_2$, in a network of any size. `X`, `A` and
      `P` are the matrices from the forward pass, with one row for each image. `X` and `A` include their
      columns of ones. Divide by $N$ exactly once. You may not need every argument.
    arguments: [X, Y, W1, W2, A, P]
    answer:
      dW1: diff(L, W1)
      dW2: diff(L, W2)
    points: 3
    hints:
      - Compute $G_2$, then $G_1$. Each of them gives one weight gradient.
      - Slice $S$ out of `A`, and $V$ out of `W2`. One loses a column, and the other a row.
    explanation: That is backpropagation. It reuses the forward pass, and each layer needs only the gradient from the next.

  - id: mean_or_sum
    kind: choice
    prompt: >-
      Some code leaves out the $1/N$, and takes one step of gradient descent on these four images
      with a learning rate of 0.1. The mean loss rises. With the $1/N$, it falls. Why?
    shuffle: true
    options:
      - text: Without the factor, the gradient points in a different direction.
        feedback: Every entry is multiplied by the same positive number. Does that turn a vector?
      - text: Each weight's change helps alone, but changing them all at once points uphill.
        feedback: Minus the gradient points downhill for all the weights together. How far does that hold?
      - text: The total loss and the mean loss are lowest at different weights.
        feedback: One is a fixed multiple of the other. Can their lowest points differ?
      - text: The step is four times as long, and overshoots.
        correct: true
    hints:
      - Compare the two gradients, entry by entry.
      - Which learning rate would give the same update with the $1/N$ left in?
    explanation: >-
      Leaving out $1/N$ is the same as using a learning rate of 0.4. A gradient describes only the
      nearby slope, so a long step can cross the valley and climb the far side.
