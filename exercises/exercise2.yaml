title: The BCE gradient
intro: |
  A neuron predicts whether a shipment will be late. It has an input $x$, a weight $w$ and a bias
  $b$. The label $y$ is 1 for late and 0 for on time. The score is $z$, the predicted probability is
  $p$, and the loss $L$ is the binary cross-entropy (BCE).

  $$z = wx + b$$

  $$p = \sigma(z) = 1 / (1 + e^{-z})$$

  $$L = -y \ln(p) - (1 - y) \ln(1 - p)$$

  The weight reaches the loss along a chain: $w$ changes $z$, which changes $p$, which changes $L$.
  You will find the slope of each link, and multiply them.

sizes:
  N: [1, 6]
  D: [1, 4]

variables:
  x:
    value: 3
    range: [-3, 3]
    vary: [1.5, 2, 2.5, 3]
  y:
    value: 1
    choices: [0, 1]
  w:
    value: 0.6
    range: [-2, 2]
    vary:
      from: 0.2
      to: 0.9
      step: 0.1
  b:
    value: -1
    range: [-2, 2]
    vary: [-2, -1.5, -1, -0.5]
  X:
    shape: [N, D]
    range: [-2, 2]
  labels:
    shape: [N]
    choices: [0, 1]
  weights:
    shape: [D]
    range: [-1.5, 1.5]

define:
  z: w*x + b
  p: sigmoid(z)
  L: -y*log(p) - (1 - y)*log(1 - p)
  predictions: sigmoid(X @ weights + b)
  mean_loss: mean(-labels*log(predictions) - (1 - labels)*log(1 - predictions))

require:
  - abs(z) > 0.25

steps:
  - id: forward
    kind: number
    prompt: >-
      A late shipment has $x = {{x}}$ and $y = {{y}}$. The neuron has $w = {{w}}$ and $b = {{b}}$.
      Give $p$, then $L$.
    answer: '[p, L]'
    decimals: 3
    hints:
      - Follow the chain in order, starting with the score.
      - The label removes one term of the loss. The logarithm is the natural one.
    mistakes:
      - answer: '[1 - p, -log(1 - p)]'
        feedback: That is the probability of being on time. Check the sign in the exponent.
      - answer: '[p, -log(1 - p)]'
        feedback: The probability is right. Which term of the loss does this label keep?
    explanation: That is the forward pass. The slopes are found in the opposite order, from $L$ back to $w$.

  - id: loss_slope
    kind: formula
    prompt: Write $dL/dp$, for either label.
    answer: diff(L, p)
    using: [p, y]
    hints:
      - Treat $y$ as a constant, and differentiate the two terms one at a time.
      - The slope of $\ln(u)$ is $1/u$, times the slope of $u$.
      - In the second term $u = 1 - p$, whose slope brings one more minus sign.
    mistakes:
      - answer: -y/p - (1 - y)/(1 - p)
        feedback: Check the second term. What is the slope of $1 - p$ as $p$ grows?
      - answer: -y/p
        feedback: That holds for a late shipment only. The loss has a second term.
      - answer: p - y
        feedback: That spans two links of the chain. Stop at $p$, before the sigmoid.
    explanation: Over one denominator this is $(p - y) / (p(1 - p))$. It is huge for a confident mistake.

  - id: sigmoid_slope
    kind: formula
    prompt: Write $dp/dz$, the slope of the sigmoid, in terms of $p$ alone.
    answer: diff(p, z)
    using: [p]
    hints:
      - Write the sigmoid as $(1 + e^{-z})^{-1}$, and use the chain rule.
      - Split your result into two fractions, each over $1 + e^{-z}$. One of them is the sigmoid.
      - What do those two fractions add up to?
    mistakes:
      - answer: 1 - p
        feedback: That is the slope of $\ln(p)$. The sigmoid is flat at both ends, and so must your slope be.
      - answer: sigmoid(p)*(1 - sigmoid(p))
        feedback: The sigmoid has already been applied to get $p$. Do not apply it again.
      - answer: -p^2
        feedback: That is the outer slope only. Multiply by the slope of $1 + e^{-z}$.
    explanation: The slope peaks at 1/4, where $z = 0$, and fades as $p$ nears 0 or 1.

  - id: chain
    kind: derivation
    prompt: >-
      Derive $dL/dw$. Start from the product of the three slopes along the chain, then simplify as
      far as you can.
    answer: diff(L, w)
    using: [p, y, x]
    points: 2
    hints:
      - You have two of the slopes. The third is that of $z$ as $w$ changes.
      - Put $dL/dp$ over one denominator before you multiply.
      - Compare that denominator with the slope of the sigmoid.
    mistakes:
      - answer: (p - y)*p*(1 - p)*x
        feedback: The sigmoid's slope should cancel. Did you keep the denominator of $dL/dp$?
      - answer: p - y
        feedback: That takes you from $L$ back to $z$. One link remains.
    explanation: >-
      The sigmoid's slope cancels, which leaves $(p - y)x$: the error times the input.

  - id: bias
    kind: formula
    prompt: Write $dL/db$.
    answer: diff(L, b)
    using: [p, y, x]
    hints:
      - The chain from $b$ shares two of its three links with the chain from $w$.
      - How much does $z$ change when $b$ grows by one?
    mistakes:
      - answer: diff(L, w)
        feedback: That is the slope for the weight. In the score, what multiplies the bias?
      - answer: 1
        feedback: That is $dz/db$, one link of the chain. Carry on to the loss.
    explanation: The bias is a weight whose input is always 1.

  - id: slopes
    kind: number
    prompt: >-
      Go back to $x = {{x}}$, $y = {{y}}$, $w = {{w}}$ and $b = {{b}}$. Give $dL/dw$, then $dL/db$.
    answer: '[diff(L, w), diff(L, b)]'
    decimals: 3
    hints:
      - Put your $p$ from the first step into your last two results. Keep spare digits.
      - The shipment is late, so a higher score would lower the loss. What sign does that give?
    mistakes:
      - answer: '[diff(L, b), diff(L, w)]'
        feedback: Check the order. The weight's slope comes first.
    explanation: Both slopes are negative, so gradient descent raises both the weight and the bias.

  - id: bce_gradient
    kind: function
    prompt: >-
      Now take a batch of $N$ shipments with $D$ inputs each. Each row of `X` is a shipment, and
      `labels` holds their labels. The scores are `X @ weights + b`. Return `(dw, db)`: the
      gradients of the **mean** loss for `weights` ($D$ numbers) and for `b` (one number).
    arguments: [X, labels, weights, b]
    answer:
      dw: diff(mean_loss, weights)
      db: diff(mean_loss, b)
    points: 2
    hints:
      - The gradient of a mean is the mean of the rows' gradients.
      - Compute a vector of $N$ errors first. Each weight pairs it with one column of `X`.
      - A product with `X.T` sums over the rows. A mean needs one more operation.
    explanation: One vector of errors gives every gradient. No logarithm is ever computed.

  - id: confident
    kind: choice
    prompt: >-
      A shipment with $x = 1$ is late, but the neuron gives it $p = 0.001$. What is $dL/dw$ like?
    options:
      - text: Close to 0, because the sigmoid is almost flat there.
        feedback: The sigmoid is flat there, but that is one link of three. How large is $dL/dp$?
      - text: Close to −1, because a steep link offsets a flat one.
        correct: true
      - text: Close to −1000, because the logarithm is very steep there.
        feedback: That is $dL/dp$. It is still to be multiplied by the sigmoid's slope.
      - text: Exactly 0, because a small step would not change the error rate.
        feedback: The error rate is not what is differentiated. Does a small step change $L$?
    hints:
      - Estimate each of the three slopes, and multiply them.
      - Or put these values into the last line of your derivation.
    explanation: >-
      This is why a sigmoid is paired with cross-entropy. A confident mistake still gets a strong
      correction, even where the sigmoid is flat.
