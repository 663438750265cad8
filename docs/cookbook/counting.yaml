title: The size of a convolutional layer
intro: |
  A layer has {{F}} filters, each {{K}} by {{K}} with a bias, and uses stride {{S}} and padding {{P}}.
  Its input is {{W}} by {{W}}, with {{C}} channels.
variables:
  W: {value: 32}
  C: {value: 3}
  F: {value: 8}
  K: {value: 5}
  S: {value: 2}
  P: {value: 1}
define:
  side: floor((W + 2*P - K) / S) + 1
steps:
  - id: output_shape
    kind: number
    prompt: Give the output's shape as (channels, height, width).
    answer: '[F, side, side]'
    tolerance: 0
  - id: parameters
    kind: number
    prompt: How many parameters does the layer have?
    answer: F * (C * K^2 + 1)
    tolerance: 0
    mistakes:
      - answer: F * C * K^2
        feedback: Each filter also has a bias.
