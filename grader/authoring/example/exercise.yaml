# yaml-language-server: $schema=exercise.schema.json
title: A squared error
intro: |                      # Markdown, with $maths$. {{name}} shows a value.
  A model predicts $wx$ for a target $y$, and its loss is $L = (wx - y)^2$.
  Use $x = {{x}}$, $y = {{y}}$ and $w = {{w}}$.

variables:                    # `value` is for number steps, `range` for formulas and functions.
  x: {value: 3, range: [-5, 5]}
  y: {value: 2, range: [-5, 5]}
  w: {value: 1.5, range: [-2, 2]}

define:                       # The model. Derivatives are worked out for you.
  L: (w*x - y)^2
  slope: diff(L, w)

steps:
  - id: loss
    kind: number
    prompt: Compute $L$.
    answer: L
    decimals: 2
  - id: gradient
    kind: formula
    prompt: Write $\partial L / \partial w$.
    answer: slope
    hints:
      - Differentiate the square first, then what is inside it.
    explanation: The error says how far to move, and $x$ says how much $w$ is to blame.
  - id: weight_gradient
    kind: function
    prompt: Return $\partial L / \partial w$.
    arguments: [w, x, y]
    answer: slope
