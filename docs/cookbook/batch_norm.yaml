title: The running mean of batch normalisation
steps:
  - id: Centre
    kind: function
    prompt: |
      Write a class `Centre(width, rate)` whose `running_mean` starts as `width` zeros.
      In training, `forward(x, training)` subtracts the mean of the rows of `x`, and moves
      `running_mean` the share `rate` of the way to that mean. Otherwise it only subtracts
      `running_mean`.
    python: batch_norm_check.py:check_centre
    starter: |
      class Centre:
          def __init__(self, width, rate):
              raise NotImplementedError

          def forward(self, x, training):
              raise NotImplementedError
