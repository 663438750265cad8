title: The stairs network, forward
intro: |
  Does a 2 × 2 image show stairs? This network has one hidden layer of two sigmoid units, and two
  softmax outputs: "stairs", then "not stairs". The images and starting weights are from Ben Gorman's
  "Neural Networks - A Worked Example".

  Each row of $X$ is one image: a 1, then its four pixels. The column of ones makes the first row of
  $W_1$ act as the biases. The same goes for $A$ and $W_2$.

  $$X = {{X}}$$

  $$W_1 = {{W1}}$$

  $$W_2 = {{W2}}$$

  The forward pass has five stages:

  1. $Z_1 = X W_1$, a matrix product.
  2. $S$ is the sigmoid, $1 / (1 + e^{-z})$, of each entry $z$ of $Z_1$.
  3. $A$ is $S$ with a column of ones added on the left.
  4. $Z_2 = A W_2$.
  5. $P$ is the softmax of each row of $Z_2$: raise $e$ to each entry, and divide by the row's total.

  Use a calculator or numpy for the arithmetic, and keep spare digits.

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

steps:
  - id: shapes
    kind: number
    prompt: >-
      Suppose that $X$ held 100 images. Give the shapes of $Z_1$, $A$ and $P$. Write each shape as
      its number of rows, a comma, and its number of columns. Put `;` between the shapes.
    answer: '[[100, H], [100, H + 1], [100, C]]'
    tolerance: 0
    hints:
      - A product has the rows of its left factor and the columns of its right factor.
      - The sigmoid and softmax keep a shape. One other stage changes it.
    mistakes:
      - answer: '[[100, H], [100, H], [100, C]]'
        feedback: Check $A$. It needs one column for each row of $W_2$.
      - answer: '[[N, H], [N, H + 1], [N, C]]'
        feedback: Those are the shapes for the four images shown. Each image has its own row.
    explanation: Rows are images at every stage. The weights' shapes do not depend on how many there are.

  - id: parameters
    kind: number
    prompt: How many parameters, weights and biases together, does this network learn?
    answer: size(W1) + size(W2)
    tolerance: 0
    hints:
      - The images are data. Which matrices does training change?
      - Count every entry of those matrices. The biases are already in them.
    mistakes:
      - answer: D*H + H*C
        feedback: That leaves out the biases. Each hidden unit and each output has one.
      - answer: size(W1) + size(W2) + H + C
        feedback: That counts the biases twice. They are the first rows of the two matrices.
    explanation: There are 10 in the first layer and 6 in the second.

  - id: count
    kind: formula
    prompt: >-
      Write the number of parameters for images of $D$ pixels, with $H$ hidden units and $C$ outputs.
      $D$ does not count the column of ones.
    answer: size(W1) + size(W2)
    using: [D, H, C]
    hints:
      - Each unit has one weight for each of its inputs, and one bias.
      - Find the shape of each weight matrix in these letters, and add their sizes.
    mistakes:
      - answer: D*H + H*C
        feedback: That leaves out the biases.
      - answer: (D + 1)*H + H*C
        feedback: The outputs have biases too.
      - answer: (D + 1)*(H + 1) + (H + 1)*C
        feedback: The column of ones in $A$ is not computed, so no weights lead into it.
    explanation: For large images, nearly all the parameters are in the first layer.

  - id: Z1
    kind: number
    prompt: Compute $Z_1$ for the four images shown.
    answer: Z1
    decimals: 4
    hints:
      - Each entry pairs one row of $X$ with one column of $W_1$.
      - Multiply the five pairs, and add them. The first pair gives the bias.
    mistakes:
      - answer: images @ W1[1:]
        feedback: The biases are missing. Include the column of ones and the first row of $W_1$.
    explanation: The weights are tiny, but pixels go up to 255, so these scores are of order 1.

  - id: A
    kind: number
    prompt: Compute $A$.
    answer: A
    decimals: 4
    hints:
      - Apply the sigmoid to each entry of $Z_1$. A negative entry gives less than a half.
      - Add the column of ones afterwards, on the left.
    mistakes:
      - answer: S
        feedback: That is $S$. One more stage makes $A$.
      - answer: hstack(S, ones(N, 1))
        feedback: The ones go on the left, to meet the biases in the first row of $W_2$.
      - answer: sigmoid(hstack(ones(N, 1), Z1))
        feedback: The column of ones does not pass through the sigmoid.
    explanation: The second layer sees each image only through these two hidden values.

  - id: Z2
    kind: number
    prompt: Compute $Z_2$.
    answer: Z2
    decimals: 5
    hints:
      - Each entry pairs one row of $A$ with one column of $W_2$.
      - The inputs are now at most one, so expect very small results.
    mistakes:
      - answer: S @ W2[1:]
        feedback: The biases are missing. Include the column of ones and the first row of $W_2$.
      - answer: hstack(ones(N, 1), Z1) @ W2
        feedback: You have skipped the sigmoid.
    explanation: These scores can be negative and need not add up to anything. They are not yet probabilities.

  - id: P
    kind: number
    prompt: Compute $P$.
    answer: P
    decimals: 4
    hints:
      - Work on one row at a time.
      - Each row should add up to one. Its two scores are close, so its probabilities are too.
    mistakes:
      - answer: softmax(Z2, axis=0)
        feedback: Your columns add up to one. Softmax shares probability among one image's classes.
      - answer: sigmoid(Z2)
        feedback: That is a sigmoid of each score on its own. Softmax divides by the row's total.
    explanation: The untrained network leans very slightly to "not stairs" for every image.

  - id: loss
    kind: number
    prompt: >-
      The first two images show stairs, and the last two do not. An image's loss is minus the natural
      log of the probability given to its true class. Compute the mean loss.
    answer: L
    decimals: 4
    hints:
      - Take one entry from each row of $P$. The first column is "stairs".
      - Add the four losses, and divide by the number of images.
    mistakes:
      - answer: N*L
        feedback: That is the total. Divide by the number of images.
      - answer: -sum((1 - Y) * log(P)) / N
        feedback: You have swapped the classes. The first column is "stairs".
      - answer: log(2)
        feedback: That is the loss if every probability is exactly a half. Keep more digits of $P$.
    explanation: A coin toss costs 0.6931. So far, the network knows almost nothing.

  - id: forward
    kind: function
    prompt: >-
      Return $P$ for a network of any size. Each row of `images` holds $D$ pixels, **without** the
      leading 1. The first rows of `W1` and `W2` are the biases.
    arguments: [images, W1, W2]
    answer: P
    points: 2
    hints:
      - Follow the five stages. You need a column of ones twice.
      - '`np.hstack` joins `np.ones((len(images), 1))` to a matrix.'
      - For the softmax, sum with `axis=1` and `keepdims=True`.
    mistakes:
      - answer: Z2
        feedback: Those are the scores. One stage remains.
      - answer: softmax(hstack(S, ones(N, 1)) @ W2)
        feedback: The ones go on the left of $S$, to meet the biases in the first row of `W2`.
    explanation: The same few lines handle any number of images, pixels, hidden units and classes.

  - id: no_sigmoid
    kind: choice
    prompt: Suppose that you remove the sigmoid, so that $S = Z_1$. What can the scores $Z_2$ then be?
    shuffle: true
    options:
      - text: Quadratic functions of the pixels, since two layers give a polynomial of degree two.
        feedback: The weights multiply each other. Is a pixel ever multiplied by a pixel?
      - text: Only weighted sums of the pixels, plus a constant.
        correct: true
      - text: The same functions as before, since the number of parameters is the same.
        feedback: Write $Z_2$ in terms of the pixels. Is anything left that can bend?
      - text: Only constants, the same for every image.
        feedback: Change a pixel. Does $Z_1$ change, and does $Z_2$ follow?
    hints:
      - Try one pixel and one hidden unit. Put the first layer's formula into the second.
      - Multiply out the brackets. What is the highest power of the pixel?
    explanation: Without a bend between them, two layers collapse into one. The sigmoid is what makes depth useful.
