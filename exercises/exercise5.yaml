title: Leakage, splits and early stopping
intro: |
  A model warns a freight company about late shipments. Each row of its data is one shipment at one
  **decision time**: the moment when the help desk could make a call. A journey has several decision
  times, so it gives several rows, all with the same label.

  The model learns from **training** rows and is judged on **validation** rows. That is fair only if
  it gets no help that it would lack in real use. Such help is called **leakage**.

sizes:
  T: [1, 7]

variables:
  missed_at:
    value: [3, 9, 14, 22, 27, 31, 40]
  delay:
    value: 6
    vary: [5, 6, 7]
  decision:
    value: 24
    vary: [16, 17, 24, 25, 32]
  happened:
    shape: [T]
    range: [0, 12]
    integer: true
  lag:
    range: [0, 4]
    integer: true
  now:
    range: [0, 16]
    integer: true
  m:
    value: 3
    range: [2, 8]
    integer: true
    vary: [3, 4]
  q:
    value: 0.8
    range: [0.05, 0.95]
    vary: [0.6, 0.7, 0.75, 0.8]
  epoch:
    value: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
  training:
    value: [0.68, 0.58, 0.51, 0.45, 0.40, 0.36, 0.32, 0.29, 0.26, 0.24, 0.22, 0.20]
  validation:
    value: [0.69, 0.61, 0.55, 0.56, 0.50, 0.47, 0.48, 0.51, 0.50, 0.54, 0.58, 0.62]
    vary:
      - [0.69, 0.61, 0.55, 0.56, 0.50, 0.47, 0.48, 0.51, 0.50, 0.54, 0.58, 0.62]
      - [0.70, 0.60, 0.61, 0.53, 0.49, 0.51, 0.54, 0.53, 0.57, 0.60, 0.63, 0.67]
      - [0.71, 0.63, 0.57, 0.52, 0.53, 0.48, 0.45, 0.47, 0.50, 0.49, 0.53, 0.57]
  patience:
    value: 3
    vary: [3, 4]

define:
  known: sum(missed_at + delay <= decision)
  shared: 1 - (1 - q)^(m - 1)
  best_epoch: argmin(validation) + 1

plots:
  - title: Learning curves
    x: epoch
    curves:
      training: training
      validation: validation

steps:
  - id: fields
    kind: choice
    prompt: >-
      One row has its decision time at noon on Tuesday. The shipment is due on Thursday. Which of
      these inputs would leak?
    shuffle: true
    options:
      - text: The checkpoints reported as missed by Tuesday morning.
        feedback: The desk has those reports before it decides.
      - text: The total of missed checkpoints over the whole journey.
        correct: true
      - text: Monday's forecast of the weather on Thursday.
        feedback: The forecast is about Thursday, but when was it written?
      - text: Whether the customer claimed a refund after delivery.
        correct: true
      - text: The delivery date promised at booking.
        feedback: That date is in the future, but it has been known since the booking.
    hints:
      - Imagine that you are at the desk at noon on Tuesday. What could you look up?
      - What matters is when a value was recorded, not which day it describes.
    explanation: >-
      A field recorded after the decision can make validation look excellent. In real use, that field
      is still empty.

  - id: known
    kind: number
    prompt: >-
      A shipment missed checkpoints at these hours of its journey: {{missed_at}}. Each miss reaches
      the database {{delay}} hours after it happens. How many misses may a row count, if its decision
      time is hour {{decision}}?
    answer: known
    tolerance: 0
    hints:
      - Work out when each miss reaches the database.
      - Count only those that have arrived by the decision time.
    mistakes:
      - answer: sum(missed_at <= decision)
        feedback: That many have happened. Has the desk heard of them all?
      - answer: len(missed_at)
        feedback: That is the total for the whole journey. Some of it lies in the future.
    explanation: Build each row from what the database held at that moment, not from what it holds today.

  - id: known_misses
    kind: function
    prompt: >-
      Return the number of misses known at hour `now`. The array `happened` holds the hour of each
      miss, in any order. A miss is recorded `lag` hours after it happens, and one recorded exactly
      at `now` counts as known.
    arguments: [happened, lag, now]
    answer: sum(happened + lag <= now)
    hints:
      - Make an array of the hours when the misses are recorded.
      - Comparing an array with a number gives booleans, and their sum counts the true ones.
    mistakes:
      - answer: sum(happened <= now)
        feedback: That counts misses that have happened but are not yet recorded.
      - answer: sum(happened + lag < now)
        feedback: Check a miss that is recorded exactly at `now`.
    explanation: Using the same function in training and in real use keeps the two alike.

  - id: overlap
    kind: number
    prompt: >-
      Each journey gives {{m}} rows. A random split sends each row to training with probability {{q}},
      independently, and otherwise to validation. Take one validation row. What is the probability
      that at least one other row of its journey is in training?
    answer: shared
    decimals: 3
    hints:
      - Start with the opposite event, that none of the journey's other rows is in training.
      - Your row is already placed. Each of the others must go to validation too.
    mistakes:
      - answer: (1 - q)^(m - 1)
        feedback: That is the probability that none of the other rows is in training.
      - answer: 1 - (1 - q)^m
        feedback: One row is already known to be in validation. How many others are there?
      - answer: q^(m - 1)
        feedback: That is the probability that all the other rows are in training. One is enough.
    explanation: For most validation rows, the model has already seen that journey and its label.

  - id: overlap_rule
    kind: formula
    prompt: >-
      Write that probability for journeys of $m$ rows, where each row goes to training with
      probability $q$.
    answer: shared
    using: [m, q]
    hints:
      - Repeat your calculation with letters in place of the numbers.
      - Independent probabilities multiply. Put brackets round an exponent that has two terms.
    mistakes:
      - answer: 1 - (1 - q)^m
        feedback: One row is already known to be in validation. How many others are there?
      - answer: (m - 1)*q
        feedback: That is the expected number of other rows in training. It can be more than one.
    explanation: It nears 1 quickly as journeys get longer. Adding more journeys does not lower it.

  - id: split
    kind: choice
    prompt: >-
      The model will be used on next month's journeys. Which split gives the fairest estimate of how
      well it will do on them?
    shuffle: true
    options:
      - text: Shuffle all the rows, since a random split is always safe.
        feedback: You have just computed how often that puts a journey on both sides.
      - text: Train on the early rows of each journey, and validate on its last row.
        feedback: The rows of a journey share a label. Has the model seen it?
      - text: Shuffle whole journeys, so that both sides cover the same days and the same storms.
        feedback: That keeps each journey together. But will the model have seen next month's storms?
      - text: Train on journeys that ended by a date, and validate on those begun after it.
        correct: true
    hints:
      - No journey should have rows on both sides.
      - In real use, all that the model has learned comes from the past.
    explanation: >-
      This keeps each journey together and respects time. Journeys still under way on that date have
      no label yet, so they are left out.

  - id: best_epoch
    kind: number
    prompt: >-
      An epoch is one pass over the training rows. The plot shows both losses after each epoch. From
      epoch 1 on, the validation losses are {{validation}}. Which epoch's weights should you keep?
    answer: best_epoch
    tolerance: 0
    hints:
      - Only one of the two curves tells you about journeys that the model has not seen.
      - Find the lowest point of that curve. Count the epochs from one.
    mistakes:
      - answer: len(validation)
        feedback: The training loss is lowest there. What has happened to the validation loss?
      - answer: best_epoch - 1
        feedback: The first loss in the list belongs to epoch 1, not epoch 0.
    explanation: After that epoch, the model fits its training rows better and new rows worse. It overfits.

  - id: stop_epoch
    kind: number
    prompt: >-
      During training you cannot see ahead. So early stopping waits: it ends the run once {{patience}}
      epochs in a row have failed to beat the lowest validation loss so far. Which is the last epoch
      that runs?
    answer: best_epoch + patience
    tolerance: 0
    hints:
      - Go along the list with a counter. A new lowest loss sets it back to zero.
      - Every other epoch adds one to the counter, even if it beats the epoch just before it.
    mistakes:
      - answer: best_epoch
        feedback: Those are the weights to keep. But at that point, you do not yet know that they are the best.
      - answer: best_epoch + 1
        feedback: That is the first failure after the best epoch. The rule waits for more.
    explanation: The wait, called patience, rides out a brief rise. Afterwards, restore the best epoch's weights.

  - id: report
    kind: choice
    prompt: >-
      You try 50 models, stop each one early, and keep the one with the lowest validation loss. Which
      figure should you report as its expected loss in real use?
    shuffle: true
    options:
      - text: Its validation loss, because no gradient came from those rows.
        feedback: No gradient did, but those rows chose both the epoch and the model. Was some of that luck?
      - text: Its loss on later journeys that played no part in any choice.
        correct: true
      - text: Its training loss, because that uses the most rows.
        feedback: The weights were fitted to those rows. Compare the two curves in the plot.
      - text: The mean of its training loss and its validation loss.
        feedback: Each of them tends to be too low. Would their mean be any fairer?
    hints:
      - The lowest of many noisy figures is usually a lucky one.
      - Rows that helped you to choose a model cannot also judge it fairly.
    explanation: That third part of the data is the test set. Use it once, after all the choices are made.
