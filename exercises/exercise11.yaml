title: Training the stairs network
intro: |
  A cleaning robot sees the floor ahead as a 2x2 image, and must stop at stairs. Each pixel runs
  from 0 (light) to 255 (dark). An image shows stairs when both bottom pixels are dark and exactly
  one top pixel is dark. You will train a network to learn this from examples.

  Each of the $N$ rows of $X$ is a 1, for the bias, then four scaled pixels. $Y$ holds the one-hot
  labels. The network has $H$ hidden units and $C$ classes. $W_1$ has shape $(5, H)$, and $W_2$ has
  shape $(H + 1, C)$.

  Forward: $S = \sigma(X W_1)$. $A$ is $S$ with a column of ones in front. $P$ is the softmax of
  each row of $A W_2$. The loss $L$ is the mean over the rows of $-\ln(p)$, where $p$ is the row's
  probability for its true class. The predicted class is the one with the largest probability.

  Backward: let $G = (P - Y)/N$. The factor $1/N$ goes here, and nowhere else. Let $V$ be $W_2$
  without its first row, and let $\odot$ multiply entry by entry. Then

  - $\partial L/\partial W_2 = A^\top G$
  - $\partial L/\partial W_1 = X^\top ((G V^\top) \odot S \odot (1 - S))$
sizes:
  N: [1, 5]
  H: [1, 4]
  C: [2, 4]
variables:
  X:
    shape: [N, 5]
    range: [-1, 1]
  W1:
    shape: [5, H]
    range: [-2, 2]
  W2:
    shape: [H + 1, C]
    range: [-2, 2]
  pixels:
    value: [204, 51, 255, 170]
    vary:
      - [204, 51, 255, 170]
      - [34, 221, 187, 255]
      - [238, 0, 170, 204]
      - [68, 187, 238, 221]
  predicted:
    value: [[0.9, 0.1], [0.4, 0.6], [0.45, 0.55], [0.2, 0.8], [0.7, 0.3]]
  truth:
    value: [0, 0, 1, 1, 0]
    vary:
      - [0, 0, 1, 1, 0]
      - [0, 0, 1, 1, 1]
      - [1, 0, 1, 1, 0]
      - [0, 1, 0, 1, 0]
  units:
    value: 6
    vary: [3, 5, 6, 7, 10]
define:
  P: softmax(hstack(ones(N, 1), sigmoid(X @ W1)) @ W2)
steps:
  - id: scaled
    kind: number
    prompt: >-
      Raw pixels are so large that they push a sigmoid onto its flat ends. So each pixel $v$ is
      scaled to $v/127.5 - 1$. Scale the four pixels ${{pixels}}$.
    answer: pixels/127.5 - 1
    decimals: 3
    hints:
      - Treat each pixel alone. Divide first, then subtract.
      - A light pixel should come out negative, and a dark one positive.
    explanation: The inputs now lie between $-1$ and 1, so ordinary weights and learning rates work.
    mistakes:
      - answer: pixels/255
        feedback: That maps the pixels to between 0 and 1. This scaling also centres them on 0.
      - answer: pixels/127.5
        feedback: You divided, but did not subtract.

  - id: accuracy
    kind: number
    prompt: |
      Accuracy is the share of images whose predicted class is right. For five images, the rows of
      probabilities for class 0 and class 1 are

      $${{predicted}}$$

      The true classes are ${{truth}}$. Find the accuracy, as a number from 0 to 1.
    answer: mean(argmax(predicted, axis=1) == truth)
    decimals: 2
    hints:
      - In each row, find the class with the larger probability.
      - Count the rows where that class is the true one, and divide by the number of rows.
    explanation: >-
      Accuracy only counts winners, so it has no useful slope. We train on the loss and report the
      accuracy.
    mistakes:
      - answer: mean(argmax(predicted, axis=1) != truth)
        feedback: That is the share of images that are wrong. The first column is class 0.

  - id: predict
    kind: function
    prompt: >-
      Return $P$, the class probabilities. X already has its bias column; use it as it comes.
    arguments: [X, W1, W2]
    answer: P
    hints:
      - Follow the forward pass in order. Only the hidden layer needs a column of ones added.
      - Each row of P sums to 1. Sum with `axis=1, keepdims=True`.
    explanation: Nothing here depends on the number of classes, which comes from the shape of W2.
    mistakes:
      - answer: softmax(hstack(ones(N, 1), sigmoid(X @ W1)) @ W2, axis=0)
        feedback: Your columns sum to 1. The classes of one image lie along a row.
      - answer: softmax(hstack(sigmoid(X @ W1), ones(N, 1)) @ W2)
        feedback: The first row of W2 holds the biases. Where must the column of ones go?

  - id: train
    kind: function
    prompt: |
      Write `train(X, Y)`, which returns the trained pair W1, W2. You get 200 images, already scaled
      and with the bias column. Y has two columns: stairs, and not stairs. Your weights must reach
      an accuracy of 0.9 on 1,000 other images.

      You choose $H$ and the rest. This recipe is enough: 8 hidden units, normal random weights with
      standard deviation 0.5, and 2,000 steps on all the rows with learning rate 1.
    python: checks/exercise11.py:check_train
    starter: |
      def train(X, Y):
          rng = np.random.default_rng(0)  # A fixed seed makes each run the same.
          raise NotImplementedError
    seconds: 10
    points: 3
    hints:
      - Draw the weights once. Then repeat a forward pass, a backward pass and a step.
      - Find both gradients before you change either matrix. $V$ is `W2[1:]`.
      - >-
        Print the loss every 200 steps. If it climbs, check the sign of the step and the factor
        $1/N$. If it stalls, check that the starting weights are random.
    explanation: >-
      The network learned the rule from examples alone. It needs its hidden layer, because no
      weighted sum of pixels can say "exactly one top pixel is dark".

  - id: held_out
    kind: choice
    prompt: Why is your network scored on images that it was not trained on?
    options:
      - text: A network can fit its training images and still miss the rule.
        correct: true
      - text: Gradient descent finds the best weights, so training accuracy is always 1.
        feedback: >-
          Gradient descent only goes downhill from where it starts. It can stall well short of the
          best weights.
      - text: The new images supply extra gradients, which finish the training.
        feedback: Your function had returned before those images were used. Could its weights change?
    hints:
      - Think about the images that the robot will meet at work.
      - How would a table of the 200 training answers score on each set?
    explanation: >-
      Held-out images measure what we care about: how the network does on the next image.

  - id: parameters
    kind: number
    prompt: >-
      The robot now needs four classes: stairs up to the right, stairs up to the left, a flat
      obstacle, and anything else. With {{units}} hidden units, how many numbers do $W_1$ and $W_2$
      hold in all?
    answer: 5*units + (units + 1)*4
    tolerance: 0
    hints:
      - Write down the shape of each matrix.
      - Each matrix has a row of biases. Only $W_2$ depends on the number of classes.
    explanation: Each new class adds one column to $W_2$. The hidden layer is shared by all of them.
    mistakes:
      - answer: 4*units + units*4
        feedback: You left out the biases of both layers.
      - answer: 5*units + units*4
        feedback: The output units have biases too.
      - answer: 5*units + (units + 1)*2
        feedback: That is the count for two classes.

  - id: first_loss
    kind: number
    prompt: >-
      Before training, suppose that the network gives each of the four classes the same probability.
      Find the loss $L$.
    answer: log(4)
    decimals: 3
    hints:
      - The four probabilities in a row sum to 1.
      - Every row has the same loss, so the mean is the loss of one row.
    explanation: >-
      With small starting weights, the first loss should be near $\ln(C)$. That is a quick test of a
      new program.
    mistakes:
      - answer: log(2)
        feedback: That is the loss for two equally likely classes.
      - answer: log(4)/4
        feedback: The mean is over the rows, not over the classes.

  - id: train_four
    kind: function
    prompt: >-
      Write `train_four(X, Y)`. It is the same task as `train`, but Y has four columns. Reach an
      accuracy of 0.9 on 1,000 other images. The same recipe is enough, and you may call `train`.
    python: checks/exercise11.py:check_train_four
    starter: |
      def train_four(X, Y):
          raise NotImplementedError
    seconds: 10
    hints:
      - Which lines of `train` assume that there are two classes?
      - Take the number of classes from `Y.shape`. The backward pass does not change.
    explanation: The same code serves any number of classes. Only the width of $W_2$ and $Y$ changes.
