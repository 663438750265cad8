title: Linear regression
intro: |
  A courier predicts how long a round will take from its number of stops. Past rounds had
  $x = {{x}}$ stops and took $y = {{y}}$ tens of minutes.

  The model is one unit with no activation: it predicts $p_i = w x_i + b$ for round $i$. The loss
  $L$ is the mean of $(p_i - y_i)^2$ over the $N$ rounds. It has a factor $1/N$, and no factor
  $1/2$. Start from $w = {{w}}$ and $b = {{b}}$.
sizes:
  N: [1, 6]
  D: [1, 4]
variables:
  x:
    shape: [N]
    range: [1, 6]
    distinct: true
    value: [1, 2, 3, 4]
  y:
    shape: [N]
    range: [0, 12]
    value: [3, 4, 7, 8]
    vary: [[3, 4, 7, 8], [4, 5, 8, 9], [3, 6, 7, 10], [4, 5, 7, 10], [3, 5, 8, 9]]
  w:
    range: [-3, 3]
    value: 1
  b:
    range: [-3, 3]
    value: 1
    vary: [0.5, 1, 1.5]
  lr:
    value: 0.05
    vary: [0.02, 0.04, 0.05]
  X:
    shape: [N, D]
    range: [-3, 3]
  v:
    shape: [D]
    range: [-3, 3]
define:
  p: w*x + b
  L: mean((p - y)^2)
  dw: diff(L, w)
  db: diff(L, b)
  g: hstack(dw, db)
  stepped: hstack(w, b) - lr*g
  best_w: sum((x - mean(x))*(y - mean(y))) / sum((x - mean(x))^2)
  best_b: mean(y) - best_w*mean(x)
  L_many: mean((X @ v + b - y)^2)
steps:
  - id: loss
    kind: number
    prompt: Find the starting loss.
    answer: L
    decimals: 2
    hints:
      - Find each prediction, then its error.
      - Square each error before you take the mean.
    explanation: Squaring stops errors from cancelling, and makes the large ones count most.
    mistakes:
      - answer: sum((p - y)^2)
        feedback: That is the sum of the squared errors. The loss is their mean.
      - answer: mean(p - y)^2
        feedback: You squared the mean error. Square each error first.
      - answer: mean(abs(p - y))
        feedback: That is the mean size of the errors. They need to be squared.

  - id: slope_rule
    kind: formula
    prompt: >-
      Write $\partial L/\partial w$. Here `p`, `x` and `y` are vectors with an entry for each round.
      You can use `sum(...)` or `mean(...)`.
    answer: dw
    using: [p, x, y]
    hints:
      - Differentiate the squared error of one round, then take the mean.
      - By the chain rule, multiply the slope of the square by the slope of $p_i$ in $w$.
    explanation: >-
      Each error is weighted by its input. For the bias, that input is always 1.
    mistakes:
      - answer: 2*mean(p - y)
        feedback: That is the slope for the bias. How fast does a prediction change with $w$?
      - answer: mean((p - y)*x)
        feedback: This loss has no factor $1/2$. What does differentiating a square bring down?
      - answer: 2*sum((p - y)*x)
        feedback: The loss is a mean, so its slope keeps the factor $1/N$.

  - id: gradient
    kind: number
    prompt: Find $\partial L/\partial w$ and $\partial L/\partial b$ at the start, in that order.
    answer: g
    decimals: 2
    hints:
      - Reuse your errors $p_i - y_i$ from the first step, with their signs.
      - The slope for $b$ is like the slope for $w$, with every input replaced by 1.
    explanation: The line is too low, so both slopes are negative. Raising $w$ or $b$ will help.
    mistakes:
      - answer: g/2
        feedback: This loss has no factor $1/2$ to cancel the 2 from the square.

  - id: one_step
    kind: number
    prompt: >-
      Take one step of gradient descent with learning rate {{lr}}. Give the new $w$ and $b$.
    answer: stepped
    decimals: 3
    hints:
      - Move each parameter against its own slope.
      - Subtract the learning rate times the slope. Take care with the two minus signs.
    explanation: The line has moved up and become steeper, towards the data.
    mistakes:
      - answer: hstack(w, b) + lr*g
        feedback: The predictions were already too low, and this step lowers them further.

  - id: best_bias
    kind: formula
    prompt: >-
      This loss is simple enough to minimise exactly. Hold $w$ fixed, and solve
      $\partial L/\partial b = 0$ for $b$. You can use `mean(...)`.
    answer: mean(y) - w*mean(x)
    using: [w, x, y]
    hints:
      - The slope for $b$ is zero when the mean error is zero.
      - Write out the mean of $w x_i + b - y_i$ term by term. The mean of a constant is itself.
    explanation: The best line always passes through the point of means.
    mistakes:
      - answer: mean(y)
        feedback: That is right only when $w = 0$. The term $w x_i$ already explains part of $y_i$.

  - id: best_line
    kind: number
    prompt: >-
      Let $u$ be $x$ minus its mean. Setting both slopes to zero gives $w = (u^\top y)/(u^\top u)$.
      Find the best $w$ and $b$, in that order.
    answer: hstack(best_w, best_b)
    decimals: 2
    hints:
      - Find $u$ first. Its entries should sum to 0.
      - Once you have the best $w$, put it into your formula for the best bias.
    explanation: >-
      So $w$ is the time for each stop, and $b$ is the fixed time of a round, both in tens of
      minutes.
    mistakes:
      - answer: hstack(best_w, mean(y) - w*mean(x))
        feedback: The slope is right. Find the bias from this new slope, not from the starting one.
      - answer: hstack(best_b, best_w)
        feedback: Those are the right numbers in the wrong order. Give $w$ first.

  - id: gradients
    kind: function
    prompt: >-
      Now each round has several inputs, such as stops and distance, in one row of X. The weights are
      a vector v, so the predictions are `X @ v + b`. Return the gradients of the mean squared error
      for v and for b, as a pair.
    arguments: [X, y, v, b]
    answer:
      dv: diff(L_many, v)
      db: diff(L_many, b)
    rules:
      loops: false
    points: 2
    hints:
      - Find the vector of errors first. Each weight's slope pairs it with one column of X.
      - A product with the transpose of X handles all the columns at once.
    explanation: The last layer of a network that predicts a number has this same backward pass.

  - id: descent
    kind: choice
    prompt: Will repeated steps of gradient descent approach the best line for the courier's data?
    options:
      - text: Yes. Gradient descent finds the best weights of any model.
        feedback: It only follows the local slope. A network's loss can have many valleys.
      - text: Yes, with any learning rate, because every step goes against the gradient.
        feedback: A step starts downhill, but where can a very long one end?
      - text: Only from a lucky start, because the loss has several local minima.
        feedback: How many solutions did you find when you set both slopes to zero?
      - text: Yes, if the steps are short enough, because this loss is one bowl.
        correct: true
    hints:
      - The loss is a quadratic in $w$ and $b$. What does its surface look like?
      - Think about both the number of minima and the length of a step.
    explanation: >-
      Squared error with a linear model is convex, so it has no false valleys. Hidden layers take
      that guarantee away.
