title: Bias and variance from learning curves
intro: |
  Two networks, A and B, sort photos of parcels into damaged and intact. The plots show their
  errors after each epoch, which is one pass over the training photos. The validation photos come
  from the same source, but are never trained on.

  The **error rate** is the share of photos that are classified wrongly. Take {{best}}% as the
  lowest rate that any method could reach. Then two gaps say what to try next:

  - **bias** is the training error minus that lowest rate;
  - **variance** is the validation error minus the training error.

  These are rules of thumb, named after the statistical quantities that they hint at.
sizes:
  N: [1, 9]
variables:
  best:
    value: 2
    vary: [2, 3, 4]
  epoch:
    value: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
  train_a:
    value: [35, 28, 24, 22, 21, 20, 20, 20, 20, 20]
  valid_a:
    value: [37, 30, 26, 24, 23, 22, 22, 22, 22, 22]
  train_b:
    value: [30, 20, 13, 9, 7, 6, 5, 5, 5, 5]
  valid_b:
    value: [33, 24, 17, 12, 17, 23, 28, 32, 34, 35]
  p:
    shape: [N]
    choices: [0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9]
    value: [0.9, 0.4, 0.2, 0.6, 0.1, 0.75, 0.25, 0.4]
    vary:
      - [0.9, 0.4, 0.2, 0.6, 0.1, 0.75, 0.25, 0.4]
      - [0.4, 0.25, 0.1, 0.6, 0.4, 0.9, 0.1, 0.75]
      - [0.75, 0.9, 0.6, 0.1, 0.25, 0.4, 0.1, 0.6]
  y:
    shape: [N]
    choices: [0, 1]
    value: [1, 1, 0, 0, 0, 1, 0, 1]
  threshold:
    choices: [0.25, 0.5, 0.6, 0.75]
    value: 0.5
define:
  error: mean((p >= threshold) != y)
plots:
  - title: Network A, error in %
    x: epoch
    curves:
      validation: valid_a
      training: train_a
  - title: Network B, error in %
    x: epoch
    curves:
      validation: valid_b
      training: train_b
steps:
  - id: error
    kind: number
    prompt: |
      For eight photos, a network gives the probabilities of damage $p = {{p}}$. The labels are
      $y = {{y}}$, where 1 means damaged. It predicts 1 when the probability is at least
      {{threshold}}. Compute the error rate, as a number from 0 to 1.
    answer: error
    decimals: 3
    hints:
      - Turn each probability into a prediction of 0 or 1.
      - Count both false alarms and missed damage, then divide by the number of photos.
    explanation: The error rate only counts. A near miss costs as much as a confident mistake.
    mistakes:
      - answer: 1 - error
        feedback: That is the accuracy, the share that is right.
      - answer: sum((p >= threshold) != y)
        feedback: That is the number of errors. A rate is a share of all the photos.

  - id: error_rate
    kind: function
    prompt: |
      Return the error rate, from 0 to 1, for probabilities `p` and labels `y`. Predict 1 where the
      probability is at least `threshold`.
    arguments: [p, y, threshold]
    answer: error
    hints:
      - Comparing an array with a number gives an array of true and false.
      - The mean of such an array is the share that is true.
    explanation: Each point on the plots is this number, as a percentage, for one set of photos.
    mistakes:
      - answer: mean((p > threshold) != y)
        feedback: A probability that equals the threshold should predict 1.
      - answer: 1 - error
        feedback: That is the accuracy. Count the predictions that differ from the label.

  - id: loss
    kind: choice
    prompt: Training follows the gradient of the cross-entropy, not of the error rate. Why?
    options:
      - text: They are one quantity under two names, so it makes no difference.
        feedback: Move one probability from 0.8 to 0.9. Do both of them change?
      - text: The error rate's slope is zero almost everywhere.
        correct: true
      - text: A lower cross-entropy always means a lower error rate.
        feedback: |
          Growing surer of photos that are already right lowers one. Does it lower the other?
    hints:
      - Imagine changing one weight by a tiny amount.
      - How many predictions would cross the threshold?
    explanation: |
      The error rate moves in jumps, so it gives no direction to follow. We train on a smooth loss,
      and report the error rate.

  - id: bias
    kind: number
    prompt: |
      Read network A's bias at the last epoch from its plot. Give percentage points, with no % sign.
    answer: train_a[-1] - best
    tolerance: 1.5
    hints:
      - Bias needs only one of the two curves.
      - Read where the training curve ends, and compare it with the lowest possible rate.
    explanation: A is far from the best rate even on the photos that it trained on. It underfits.
    mistakes:
      - answer: valid_a[-1] - train_a[-1]
        feedback: That is the gap between the curves, which is the variance.
      - answer: train_a[-1]
        feedback: That is the training error itself. No method could avoid part of it.
      - answer: (train_a[-1] - best) / 100
        feedback: That is a share of 1. Give it in percentage points, and leave out any % sign.

  - id: variance
    kind: number
    prompt: |
      Read network B's variance at the last epoch from its plot. Give percentage points again.
    answer: valid_b[-1] - train_b[-1]
    tolerance: 2
    hints:
      - Variance needs both curves.
      - Read where each curve ends, and find the gap between them.
    explanation: |
      B has learned details of its training photos that new photos do not share. It overfits.
    mistakes:
      - answer: valid_b[-1]
        feedback: That is the validation error itself. Part of it is there in training too.
      - answer: (valid_b[-1] - train_b[-1]) / 100
        feedback: That is a share of 1. Give it in percentage points, and leave out any % sign.

  - id: stop
    kind: number
    prompt: You saved B's weights after every epoch. Which epoch's weights should you keep?
    answer: epoch[argmin(valid_b)]
    tolerance: 0
    hints:
      - Which curve tells you how the network will do on new photos?
      - Find where that curve turns round.
    explanation: |
      This is early stopping. Later epochs help on the training photos and hurt on new ones.
    mistakes:
      - answer: epoch[-1]
        feedback: The training error is low there. What has happened to the error on unseen photos?
      - answer: epoch[argmin(valid_b)] + 1
        feedback: The validation error has already risen by then. Read the horizontal axis again.
      - answer: epoch[argmin(valid_b)] - 1
        feedback: The validation error is still falling there. Read the horizontal axis again.
      - answer: min(valid_b)
        feedback: That looks like an error rate. Give the epoch, from the horizontal axis.

  - id: fix_a
    kind: choice
    prompt: Which change is most likely to lower A's validation error by a lot?
    options:
      - text: Add dropout.
        feedback: Dropout narrows the gap between the curves. How much gap does A have?
      - text: Train for ten more epochs with the same settings.
        feedback: Look at how much the curves moved in the last few epochs.
      - text: Collect more training photos of the same kind.
        feedback: A cannot yet fit the photos that it has.
      - text: Use a larger network.
        correct: true
    hints:
      - Which of A's two gaps is the larger?
      - The training error has to fall first.
    explanation: High bias calls for more capacity, better inputs or better optimisation.

  - id: fix_b
    kind: choice
    prompt: Which changes are likely to reduce B's variance?
    options:
      - text: Collect more training photos.
        correct: true
        feedback: A larger set is harder to memorise.
      - text: Train until the training error is zero.
        feedback: Look at what further training has done to the gap so far.
      - text: Add dropout or a penalty on large weights.
        correct: true
        feedback: Dropout and penalties limit how closely a network fits its training photos.
      - text: Train on the validation photos too, and keep measuring on them.
        feedback: The plotted gap would close, but would it still tell you about unseen photos?
    hints:
      - B fits its training photos well. The trouble is with new ones.
      - Look for changes that make memorising harder.
    explanation: High variance calls for more data, regularisation or an earlier stop.

  - id: report
    kind: choice
    prompt: |
      You try many such changes, and keep the network with the lowest validation error. Which figure
      best predicts its error rate in use?
    options:
      - text: Its error on a third set of photos, untouched until now
        correct: true
      - text: That lowest validation error, since those photos were never trained on
        feedback: You chose the winner because it did well on those photos. Some of that was luck.
      - text: The mean of its training and validation errors
        feedback: The training error is the most flattering figure of all.
    hints:
      - Choosing among networks is a way of fitting too.
      - Which photos have had no influence on the network that you kept?
    explanation: |
      The best of many validation scores is optimistic. Keep a test set for one final measurement.
