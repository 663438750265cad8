title: Scaled inputs and mini-batches
intro: |
  A model predicts which shipments will be late. One input is a distance of hundreds of
  kilometres. Another is a count of missed checkpoints, seldom above 3. No one learning rate
  suits both, so each input $x$ is **standardised**:

  $$z = (x - m) / s$$

  Here $m$ is that input's mean over the training rows. $s$ is its standard deviation: the square
  root of the mean squared difference from $m$. That mean divides by the number of rows.

  Start with four training rows, whose distances are {{distances}} km.
sizes:
  N: [2, 7]
  M: [1, 5]
  D: [1, 4]
variables:
  distances:
    value: [100, 300, 500, 1100]
    vary:
      - [100, 300, 500, 1100]
      - [200, 300, 600, 900]
      - [100, 200, 400, 900]
      - [300, 400, 700, 1000]
  new_distance:
    value: 250
    vary: [150, 250, 350, 850, 1250]
  rows:
    value: 1000
    vary: [1000, 1100, 1300, 1500]
  batch:
    value: 32
    vary: [16, 32]
  epochs:
    value: 5
    vary: [3, 5, 8]
  late_percent:
    value: 4
    vary: [2, 3, 4, 5]
  m:
    range: [-5, 5]
  s:
    range: [0.5, 5]
  w:
    range: [-3, 3]
  b:
    range: [-3, 3]
  train:
    shape: [N, D]
    range: [-100, 100]
    distinct: true
  new:
    shape: [M, D]
    range: [-100, 100]
define:
  centre: mean(distances)
  spread: sqrt(mean((distances - centre)**2))
  scaled: (new_distance - centre) / spread
require:
  - epochs * (ceil(rows / batch) - rows / batch) > 1
  - epochs * (rows / batch - floor(rows / batch)) > 1
steps:
  - id: mean
    kind: number
    prompt: Compute $m$ for the four distances.
    answer: centre
    tolerance: 0
    hints:
      - The mean is the point on which the distances balance.
      - Add the distances and divide by how many there are.
    explanation: Subtracting the mean centres the input on zero.
    mistakes:
      - answer: (distances[1] + distances[2]) / 2
        feedback: That is the median. The mean uses every distance.

  - id: deviation
    kind: number
    prompt: Compute $s$ for the four distances.
    answer: spread
    decimals: 1
    hints:
      - Start with each distance minus $m$.
      - Square those differences, average them, and take the square root.
    explanation: The deviation is in kilometres too, so dividing by it leaves a number with no unit.
    mistakes:
      - answer: std(distances, ddof=1)
        feedback: You divided by one less than the number of rows. Here, divide by all of them.
      - answer: var(distances)
        feedback: That is the variance, in square kilometres. One operation is left.

  - id: scaled
    kind: number
    prompt: After training, a shipment of {{new_distance}} km arrives. Compute its $z$.
    answer: scaled
    decimals: 3
    hints:
      - The new shipment changes neither $m$ nor $s$.
      - Subtract first, then divide.
    explanation: The value says how many standard deviations this shipment lies from the mean.
    mistakes:
      - answer: new_distance / spread
        feedback: You scaled the distance but did not centre it.
      - answer: (new_distance - min(distances)) / (max(distances) - min(distances))
        feedback: That scales by the smallest and largest distances. Use $m$ and $s$.

  - id: raw_bias
    kind: formula
    prompt: |
      A trained unit scores a shipment as $w z + b$, with weight $w$ and bias $b$. The same score
      can be written on the raw input as $a x + c$. Write the new bias $c$.
    answer: b - w*m/s
    using: [w, b, m, s]
    hints:
      - Replace $z$ by its definition.
      - Multiply out, and collect the terms that hold no $x$.
    explanation: |
      Scaling adds nothing to what the unit can represent. It only makes good weights easier for
      gradient descent to reach.
    mistakes:
      - answer: w/s
        feedback: That is the new weight $a$. The bias is the part that does not multiply $x$.
      - answer: b - m/s
        feedback: The weight multiplies all of $z$, and not only the part that holds $x$.

  - id: standardise
    kind: function
    prompt: |
      `train` and `new` have one row for each shipment and one column for each input. Return `new`
      with each column standardised by the mean and standard deviation of that column of `train`.
      No column of `train` is constant.
    arguments: [train, new]
    answer: (new - mean(train, axis=0)) / std(train, axis=0)
    hints:
      - You need one mean and one deviation for each column.
      - In numpy, `axis=0` reduces over the rows. Broadcasting does the rest.
    explanation: The means and deviations are part of the model. Save them with the weights.
    mistakes:
      - answer: (new - mean(train)) / std(train)
        feedback: You pooled all the columns. Each input needs its own mean and deviation.
      - answer: (new - mean(new, axis=0)) / std(train, axis=0)
        feedback: You centred `new` on its own mean. A lone shipment would then always be zero.

  - id: updates
    kind: number
    prompt: |
      The full training set has {{rows}} rows. An **epoch** uses each row once, in mini-batches of
      {{batch}}, with one weight update for each batch. The last batch of an epoch is smaller, and
      is kept. How many updates do {{epochs}} epochs make?
    answer: epochs * ceil(rows / batch)
    tolerance: 0
    hints:
      - Count the batches in one epoch first.
      - The rows left over after the full batches make one more batch.
    explanation: |
      Using all the rows at once would give one update an epoch. Mini-batches give many more, each
      from a noisier gradient.
    mistakes:
      - answer: epochs * floor(rows / batch)
        feedback: You dropped the small batch at the end of each epoch.
      - answer: epochs * rows / batch
        feedback: A small batch still makes one whole update, in every epoch.
      - answer: ceil(rows / batch)
        feedback: That is the count for one epoch.

  - id: no_late
    kind: number
    prompt: |
      Only {{late_percent}}% of shipments are late. Draw {{batch}} rows at random, each
      independently of the others. What is the probability that none of them is late?
    answer: (1 - late_percent/100)**batch
    decimals: 3
    hints:
      - What is the probability that one row is on time?
      - The probabilities of independent events multiply.
    explanation: Such a batch shows the model no late shipment, so it only teaches "on time".
    mistakes:
      - answer: 1 - (1 - late_percent/100)**batch
        feedback: That is the probability of at least one late row.
      - answer: 1 - late_percent/100
        feedback: That is for one row. Every row of the batch must be on time.

  - id: stratified_batches
    kind: function
    prompt: |
      **Stratified** batches share out each class evenly. Write
      `stratified_batches(labels, count, seed)`. `labels` is a vector of classes 0, 1, 2 and so on.
      Return a list of `count` batches, each a list or array of row indices, such that:

      - every row is in exactly one batch;
      - for each class, the batches' numbers of its rows differ by at most 1;
      - which rows share a batch is random, drawn from `np.random.default_rng(seed)`.
    python: checks/exercise18.py:check_stratified_batches
    starter: |
      def stratified_batches(labels, count, seed):
          raise NotImplementedError
    points: 2
    hints:
      - Handle one class at a time. `np.flatnonzero(labels == c)` gives the rows of class `c`.
      - Shuffle the rows of a class, then deal them to the batches as you would deal cards.
    explanation: Every batch now has nearly the same mix of classes as the whole training set.

  - id: effect
    kind: choice
    prompt: What does stratifying the batches change?
    options:
      - text: Late and on-time rows become equally common in each batch.
        feedback: Each row is still used once an epoch. Can a rare class fill half of every batch?
      - text: The share of late rows varies less between batches.
        correct: true
      - text: Gradient descent becomes certain to find the best weights.
        feedback: Each step still follows a local slope, however the rows are grouped.
      - text: Every batch gives the same gradient as the whole training set.
        feedback: The batches match in their labels. Do they match in their inputs?
    hints:
      - Compare two stratified batches, then two that were drawn with no regard to class.
      - No row is added, repeated or removed. Only the grouping changes.
    explanation: Stratifying removes one source of noise from the gradient. A rare class stays rare.
