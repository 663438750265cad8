title: Remedies for overfitting
steps:
  - id: remedies
    kind: choice
    prompt: Training loss is low and validation loss is high. What is likely to narrow the gap?
    select: all
    points: 3
    options:
      - {text: More training data, correct: true}
      - {text: More epochs, feedback: Longer training fits the noise more closely.}
      - {text: Weight decay, correct: true}
      - {text: Dropout, correct: true}
      - {text: A wider network, feedback: The network can already fit its training set.}
      - {text: A deeper network, feedback: More layers make it easier to memorise.}
