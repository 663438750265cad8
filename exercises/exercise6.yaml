title: One-hot labels and cross-entropy
intro: |
  A network predicts when a parcel will arrive. The classes are 0 (early), 1 (on time) and 2 (late).
  For each parcel, it gives a vector $p$ with one probability for each class.

  The true class is written as a **one-hot** vector $y$, which has a 1 in that class's place and 0
  elsewhere. The parcel's loss is the **cross-entropy**: multiply each entry of $y$ by the natural log
  of the matching entry of $p$, add the results, and change the sign. A term where $y$ is 0 counts as
  0, even if $p$ is 0 there.

  Three parcels have the true classes {{classes}}. Their predictions are the rows of this matrix:

  $${{predictions}}$$

sizes:
  N: [1, 6]
  C: [2, 5]

variables:
  classes:
    value: [2, 0, 1]
    vary:
      - [2, 0, 1]
      - [1, 2, 0]
      - [2, 0, 0]
      - [1, 0, 1]
      - [2, 2, 1]
  predictions:
    value:
      - [0.1, 0.2, 0.7]
      - [0.25, 0.6, 0.15]
      - [0.05, 0.8, 0.15]
    vary:
      - [[0.1, 0.2, 0.7], [0.25, 0.6, 0.15], [0.05, 0.8, 0.15]]
      - [[0.1, 0.3, 0.6], [0.2, 0.7, 0.1], [0.15, 0.75, 0.1]]
      - [[0.05, 0.15, 0.8], [0.3, 0.65, 0.05], [0.3, 0.6, 0.1]]
  K:
    range: [2, 1000]
    integer: true
  labels:
    shape: [N]
    range: [0, C - 1]
    integer: true
  Y:
    shape: [N, C]
    one_hot: true
  Z:
    shape: [N, C]
    range: [-4, 4]

define:
  targets: one_hot(classes, 3)
  losses: -sum(targets * log(predictions), axis=1)
  P: softmax(Z)
  L: -sum(Y * log(P)) / N

steps:
  - id: one_hot_rows
    kind: number
    prompt: Write the three parcels' one-hot labels as a matrix, with one row for each parcel.
    answer: targets
    tolerance: 0
    hints:
      - Each row has one place for each class, in the order early, on time, late.
      - The classes count from zero, so an early parcel has its one in the first column.
    explanation: A one-hot label is a prediction that is certain and right. It puts no order on the classes.

  - id: losses
    kind: number
    prompt: Give each parcel's cross-entropy, in order.
    answer: losses
    decimals: 3
    hints:
      - Most of the terms are multiplied by zero.
      - In each row, find the probability given to the true class. Only that one counts.
    mistakes:
      - answer: -log(max(predictions, axis=1))
        feedback: You have used each row's largest probability. Is that always the true class?
      - answer: -sum(log(predictions), axis=1)
        feedback: That adds the log of every probability. Multiply by the one-hot label first.
      - answer: -sum(targets*log(predictions) + (1 - targets)*log(1 - predictions), axis=1)
        feedback: That is a binary loss for each class. Here the wrong classes have no term of their own.
    explanation: The less probability the true class gets, the larger the loss.

  - id: mean_loss
    kind: number
    prompt: What is the mean loss of the three parcels?
    answer: mean(losses)
    decimals: 3
    hints:
      - Use your three losses from the last step.
      - Divide their total by the number of parcels.
    mistakes:
      - answer: sum(losses)
        feedback: That is the total. It would grow with every parcel that you add.
      - answer: sum(losses) / 9
        feedback: That divides by every entry of the matrix. There is one loss for each row.
      - answer: -log(mean(sum(targets*predictions, axis=1)))
        feedback: That averages the probabilities. Take the logs first, and then their mean.
    explanation: A mean lets you compare batches of different sizes.

  - id: two_predictions
    kind: number
    prompt: >-
      Another parcel is on time, so $y = (0, 1, 0)$. Give its loss if $p = (0, 0.5, 0.5)$, then its loss
      if $p = (0.25, 0.5, 0.25)$.
    answer: '[-log([0, 0.5, 0.5][1]), -log([0.25, 0.5, 0.25][1])]'
    decimals: 2
    hints:
      - Write out the three terms for each prediction.
      - Drop each term whose label is zero before you take any logs.
    mistakes:
      - answer: '[log(2), 1.5*log(2)]'
        feedback: You have weighted each log by $p$. The weights come from $y$.
      - answer: '[0.5, 0.375]'
        feedback: Those are squared errors. Cross-entropy uses a logarithm.
    explanation: Both cost 0.69, although the first makes "late" twice as likely as the second does.

  - id: why
    kind: choice
    prompt: Which fact about those two predictions explains how their losses compare?
    shuffle: true
    options:
      - text: Their largest entries are equal.
        feedback: Would $(0.5, 0.25, 0.25)$ cost the same for this parcel? Its largest entry is equal too.
      - text: Their entries add up to the same total.
        feedback: Every prediction adds up to one, yet losses differ.
      - text: They agree on the true class's probability.
        correct: true
      - text: They are equally far from the label, measured by squared error.
        feedback: Work out the two squared errors. Are they equal?
    hints:
      - Look at which terms survived in the last step.
      - Try moving probability between "early" and "late". Does any surviving term change?
    explanation: >-
      With a one-hot label, the loss is minus the log of one probability. It does not matter how the
      rest is shared among the wrong classes.

  - id: guessing
    kind: formula
    prompt: >-
      An untrained network gives the same probability to each of $K$ classes. Write its loss on one
      parcel.
    answer: -log(1/K)
    using: [K]
    hints:
      - The probabilities are equal and add up to one. What does the true class get?
      - Only the true class has a term in the loss.
    mistakes:
      - answer: 1/K
        feedback: That is the probability of the true class. Turn it into a loss.
      - answer: log(K)/K
        feedback: The log is weighted by the label, not by the probability.
      - answer: K*log(K)
        feedback: That has a term for every class. How many survive a one-hot label?
    explanation: Check this when training starts. The first loss should be near 0.69 for two classes, or 2.30 for ten.

  - id: encode
    kind: function
    prompt: >-
      The array `labels` holds the true classes of $N$ parcels, counted from 0. There are `C` classes.
      Return the $N \times C$ matrix of one-hot rows.
    arguments: [labels, C]
    answer: one_hot(labels, C)
    hints:
      - Use `C` for the width. A small batch may not hold every class.
      - Start from a matrix of zeros and set one entry in each row, or pick rows of an identity matrix.
    explanation: Each row of an identity matrix is the one-hot label of one class.

  - id: cross_entropy
    kind: function
    prompt: >-
      Return the mean cross-entropy of $N$ parcels. `P` and `Y` have one row for each parcel and one
      column for each class. `P` holds predicted probabilities, all above zero, and `Y` holds one-hot
      labels.
    arguments: [P, Y]
    answer: L
    points: 2
    hints:
      - Multiplying entry by entry with `Y` keeps one log in each row.
      - Add along each row to get that parcel's loss. Then average over the rows only.
    mistakes:
      - answer: L / C
        feedback: That is a mean over every entry. Sum over the classes, and average over the parcels.
      - answer: -sum(Y * log(softmax(P))) / N
        feedback: '`P` already holds probabilities. Softmax is for scores.'
    explanation: This one number is what training lowers.

  - id: error_rate
    kind: choice
    prompt: >-
      The error rate is the share of parcels whose most probable class is wrong. Why does gradient
      descent use cross-entropy instead?
    shuffle: true
    options:
      - text: A tiny change in the weights almost never changes the error rate.
        correct: true
      - text: A lower cross-entropy always means a lower error rate.
        feedback: Raise a true class from 0.6 to 0.9. Which of the two measures changes?
      - text: It does not. The error rate is differentiated, and cross-entropy is only reported.
        feedback: The error rate is a count divided by a total. What is the slope of a count?
      - text: The error rate is only defined for two classes.
        feedback: You can count the wrong parcels in the matrix above, which has three classes.
    hints:
      - Gradient descent follows a slope.
      - Nudge one probability in the matrix by 0.001. What happens to each measure?
    explanation: >-
      The error rate is flat between jumps, so its slope gives no direction. Cross-entropy rewards
      every small gain in the true class's probability.
