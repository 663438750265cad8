title: Ten calls a day
intro: |
  A freight company's help desk has time for {{calls}} calls a day. A model gives each shipment a
  score: its probability of being late. The desk calls about the highest scores. Each call is an alert.

  **Precision** is the share of the alerts that really were late. **Recall** is the share of the late
  shipments that got an alert. A shipment's loss is $-\ln(p)$ if it was late and $-\ln(1 - p)$ if
  not, where $p$ is its score.

  Two models, old and new, were trained on shipments from March. Here are their scores for one day in
  April, with what happened.

      shipment   late?   old    new
          1       yes    0.91   0.97
          2       yes    0.35   0.38
          3       yes    0.78   0.85
          4       no     0.12   0.21
          5       no     0.66   0.80
          6       yes    0.48   0.51
          7       yes    0.83   0.90
          8       no     0.27   0.52
          9       no     0.55   0.69
         10       yes    0.18   0.24
         11       yes    0.72   0.76
         12       no     0.41   0.57
         13       yes    0.59   0.63
         14       no     0.08   0.15
         15       no     0.31   0.49

sizes:
  N: [1, 9]

variables:
  late:
    value: [1, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 1, 0, 0]
  old:
    value: [0.91, 0.35, 0.78, 0.12, 0.66, 0.48, 0.83, 0.27, 0.55, 0.18, 0.72, 0.41, 0.59, 0.08, 0.31]
  new:
    value: [0.97, 0.38, 0.85, 0.21, 0.80, 0.51, 0.90, 0.52, 0.69, 0.24, 0.76, 0.57, 0.63, 0.15, 0.49]
  calls:
    value: 10
  threshold:
    value: 0.5
    vary: [0.25, 0.3, 0.4, 0.5]
  p_old:
    value: 0.45
    vary: [0.3, 0.35, 0.4, 0.45]
  p_new:
    value: 0.8
    vary: [0.75, 0.8, 0.85, 0.9]
  scores:
    shape: [N]
    range: [0, 1]
    distinct: true
  labels:
    shape: [N]
    choices: [0, 1]
  k:
    range: [1, N]
    integer: true

define:
  useful_calls: sum(late[argsort(-old)] * (arange(len(late)) < calls))
  new_useful_calls: sum(late[argsort(-new)] * (arange(len(late)) < calls))
  old_precision: useful_calls / calls
  alerts: sum(old > threshold)
  alert_hits: sum(late * (old > threshold))
  hits: sum(labels[argsort(-scores)] * (arange(N) < k))

steps:
  - id: precision
    kind: number
    prompt: The desk calls about the old model's {{calls}} highest scores. What is the precision?
    answer: old_precision
    decimals: 2
    hints:
      - It is quicker to cross out the lowest scores in the old column.
      - Count the late shipments among those that remain, and divide by the number of calls.
    mistakes:
      - answer: useful_calls / sum(late)
        feedback: That divides by the late shipments. Precision is a share of the alerts.
      - answer: useful_calls / len(late)
        feedback: That divides by all the shipments. Precision is a share of the alerts.
      - answer: useful_calls
        feedback: That is the number of useful calls. Give it as a share of all the calls.
    explanation: This is called precision at k, with k = {{calls}}. It measures what the desk really does.

  - id: recall
    kind: number
    prompt: What is the recall of those calls?
    answer: old_precision * calls / sum(late)
    decimals: 3
    hints:
      - The useful calls are the same ones. What changes is the total that you divide by.
      - Count the late shipments in the whole table.
    mistakes:
      - answer: old_precision
        feedback: That is a share of the alerts. Recall is a share of the late shipments.
      - answer: 1 - useful_calls / sum(late)
        feedback: That is the share of late shipments that the desk missed.
    explanation: Only shipment 10 was late and got no call. More calls can never lower the recall.

  - id: one_row
    kind: number
    prompt: >-
      The new model is the old one after extra updates on one late shipment from March. That
      shipment's score rose from {{p_old}} to {{p_new}}. By how much did its loss fall?
    answer: log(p_new) - log(p_old)
    decimals: 3
    hints:
      - Compute its loss with each score. It was late.
      - Subtract the new loss from the old one.
    mistakes:
      - answer: p_new - p_old
        feedback: That is the change in the score. Turn each score into a loss first.
      - answer: -log(p_new)
        feedback: That is the new loss. How far below the old one is it?
    explanation: On the row that it was trained on, the new model looks far better.

  - id: new_precision
    kind: number
    prompt: Back to April. What is the precision of the new model's {{calls}} highest scores?
    answer: new_useful_calls / calls
    decimals: 2
    hints:
      - The new model puts the shipments in a different order, so choose the calls again.
      - Cross out the lowest scores in the new column, and count the late shipments that remain.
    mistakes:
      - answer: old_precision
        feedback: That is the old model's figure. Do both models choose the same shipments?
      - answer: new_useful_calls / sum(late)
        feedback: That is the recall. Precision is a share of the alerts.
    explanation: Every late shipment's score rose, but some on-time shipments rose past one of them.

  - id: evidence
    kind: choice
    prompt: One day is a small sample. Which result would be a good reason to switch to the new model?
    shuffle: true
    options:
      - text: Its loss is much lower on the shipment that it was updated on.
        feedback: Updates on a row are built to lower that row's loss. What did they do to other rows?
      - text: It gives a higher score to every shipment that turned out late.
        feedback: That is true in the table. It would also be true of a model that scored everything 0.99.
      - text: Its calls are more precise over many later days.
        correct: true
      - text: Its calls are more precise over all the March shipments used in training.
        feedback: A model can fit rows that it has seen. Which shipments will the desk call about?
    hints:
      - Ask what the desk needs from the model.
      - Ask also whether the model had already seen the shipments that it is judged on.
    explanation: >-
      Judge a model by the decision that it drives, on shipments that came after its training. A
      lower loss on one row justifies nothing.

  - id: threshold
    kind: number
    prompt: >-
      Suppose that the desk instead calls about every shipment whose old score is above a threshold of
      {{threshold}}. Give the number of calls, then their precision.
    answer: '[alerts, alert_hits / alerts]'
    decimals: 2
    hints:
      - Go down the old column, and mark each score above the threshold.
      - Divide the marked shipments that were late by all the marked shipments.
    mistakes:
      - answer: '[alerts, alert_hits / sum(late)]'
        feedback: The count is right. Precision is a share of the calls, not of the late shipments.
    explanation: A threshold lets the number of calls change from day to day. A top-k rule fixes it.

  - id: raise_threshold
    kind: choice
    prompt: >-
      The desk raises that threshold to 0.7, and does not retrain the model. Which of these change for
      the day in the table?
    shuffle: true
    options:
      - text: The number of calls.
        correct: true
      - text: The mean loss.
        feedback: Look at the formula for the loss. Does it use the alerts, or the scores?
      - text: The recall.
        correct: true
      - text: The order of the shipments by score.
        feedback: The threshold is applied after the model has given its scores.
    hints:
      - The model gives scores. The threshold then turns scores into calls.
      - For each option, ask whether it is computed from the scores or from the calls.
    explanation: >-
      The loss judges the probabilities, and training lowers it. The threshold is a separate choice,
      made from the cost of a call and of a missed delay.

  - id: precision_at_k
    kind: function
    prompt: >-
      Return the precision of the `k` highest `scores`. Each entry of `labels` is 1 if that shipment
      was late, and 0 if not. No two scores are equal.
    arguments: [scores, labels, k]
    answer: hits / k
    points: 2
    hints:
      - You need the positions of the highest scores, not the scores themselves.
      - '`np.argsort` gives positions from the smallest score to the largest.'
      - The mean of some zeros and ones is the share of ones.
    mistakes:
      - answer: sum(labels[argsort(scores)] * (arange(N) < k)) / k
        feedback: You have taken the lowest scores. Which way does your sort run?
      - answer: sum(labels * (arange(N) < k)) / k
        feedback: You have taken the first rows. They do not arrive sorted by score.
      - answer: hits / N
        feedback: That divides by all the shipments. Precision is a share of the alerts.
    explanation: Only the order of the scores matters. The loss can fall while this figure stays still.

  - id: stuck
    kind: choice
    prompt: >-
      Another model gives the score $p = \sigma(wx + b)$, where $\sigma$ is the sigmoid and $x$ counts
      missed checkpoints. Training updates $w$ and holds $b$ fixed. The mean loss falls, but one late
      shipment's score stays at exactly 0.269. Why?
    shuffle: true
    options:
      - text: It missed no checkpoints.
        correct: true
      - text: Its score is below the threshold, so training ignores it.
        feedback: Training uses the loss of every row. The threshold plays no part in it.
      - text: The learning rate is zero.
        feedback: Then no score would move. Could the mean loss fall?
      - text: Gradient descent has already found the best weight.
        feedback: The mean loss is falling, so $w$ is still changing. Why does this score not follow?
    hints:
      - The mean loss falls, so $w$ must be changing.
      - For which input does $wx + b$ not depend on $w$?
    explanation: >-
      With $x = 0$ the score is $\sigma(b)$, whatever the weight. A trainable bias would move it. To
      rank it above other shipments with $x = 0$, the model needs another input.
