title: One neuron, one update
intro: |
  A freight company wants to know which shipments will arrive late. Its model is one neuron with one
  input: $x$, the number of checkpoints that a shipment has missed. The label $y$ is 1 for a late
  shipment and 0 for one that is on time.

  The neuron has a weight $w$ and a bias $b$. It computes a score $z$, and from that a probability
  $p$ that the shipment is late. The loss $L$ measures how bad the prediction was.

  $$z = wx + b$$

  $$p = 1 / (1 + e^{-z})$$

  $$L = -y \ln(p) - (1 - y) \ln(1 - p)$$

  One late shipment has $x = {{x}}$ and $y = {{y}}$. The neuron starts at $w = {{w}}$ and
  $b = {{b}}$. You will update $w$ once, holding $b$ fixed. Keep a few spare digits between steps.
  Where a step asks for several numbers, list them in order, like `[1.5, -2]`.

variables:
  x:
    value: 2
    range: [0, 5]
  y:
    value: 1
    choices: [0, 1]
  w:
    value: 0.4
    range: [-2, 2]
  b:
    value: -1
    range: [-2, 2]
  lr:
    value: 0.1

define:
  z: w*x + b
  p: sigmoid(z)
  L: -y*log(p) - (1 - y)*log(1 - p)
  dw: diff(L, w)
  db: diff(L, b)
  w_new: w - lr*dw
  p_new: sigmoid(w_new*x + b)

steps:
  - id: z
    kind: number
    prompt: Compute the score $z$.
    answer: z
    decimals: 3
    hints:
      - The score needs only the input, the weight and the bias.
      - Multiply the input by the weight, then add the bias. Mind its sign.
    mistakes:
      - answer: w*x
        feedback: That is the weighted input alone. The score includes the bias.
      - answer: w*x - b
        feedback: The bias is added, and here it is a negative number.
    explanation: A negative score leans towards "on time", which is wrong for this shipment.

  - id: p
    kind: number
    prompt: Compute $p$, the predicted probability that the shipment is late.
    answer: p
    decimals: 3
    hints:
      - Put your score into the formula for $p$. A negative score gives less than a half.
      - Work out $e^{-z}$ first. Two minus signs meet in that exponent.
    mistakes:
      - answer: 1 - p
        feedback: That is the probability of being on time. Check the sign in the exponent.
    explanation: This function is the sigmoid. It squeezes any score into the range from 0 to 1.

  - id: loss
    kind: number
    prompt: Compute the loss $L$.
    answer: L
    decimals: 3
    hints:
      - Put the label into the loss. One of its two terms vanishes.
      - What remains is minus the natural log of the probability given to the true outcome.
    mistakes:
      - answer: -log(1 - p)
        feedback: That would be the loss if the shipment were on time. Which term does its label keep?
      - answer: (y - p)^2
        feedback: That is the squared error. This loss uses a logarithm.
    explanation: >-
      This loss is the binary cross-entropy. A coin toss would cost 0.693, so the neuron is doing a
      little worse than one.

  - id: gradient
    kind: number
    prompt: For this neuron, the slope of the loss in the weight is $dL/dw = (p - y)x$. Compute it.
    answer: dw
    decimals: 3
    hints:
      - Start with the error, which is the prediction minus the label.
      - The prediction is below the label, so the error is negative. Scale it by the input.
    mistakes:
      - answer: p - y
        feedback: That is the error alone. The weight acts on the score through the input.
      - answer: (p - y)*w
        feedback: The error is multiplied by the input, not by the weight.
    explanation: The slope is negative, so a larger weight would lower this shipment's loss.

  - id: new_w
    kind: number
    prompt: >-
      Take one step of gradient descent: subtract the learning rate, {{lr}}, times $dL/dw$ from
      $w$. What is the new weight?
    answer: w_new
    decimals: 3
    hints:
      - Decide first whether the weight should grow or shrink.
      - You are subtracting a negative number.
    mistakes:
      - answer: w + lr*dw
        feedback: That step goes uphill. Descent moves against the slope.
      - answer: w - dw
        feedback: That step is too long. Scale the slope by the learning rate.
      - answer: -lr*dw
        feedback: That is the change in the weight. Where does the weight end up?
    explanation: Each missed checkpoint now counts for more.

  - id: after
    kind: number
    prompt: >-
      Run the same shipment through the neuron again, with the new weight and the same bias. Give
      its new $p$, then its new $L$.
    answer: '[p_new, -log(p_new)]'
    decimals: 3
    hints:
      - Repeat the first three steps. Only the weight has changed.
      - The new score is just above zero. Turn it into a probability, and that into a loss.
    mistakes:
      - answer: '[p, L]'
        feedback: Those are the values before the update. Start again from the new weight.
      - answer: '[sigmoid(w_new*x + b - lr*db), -log(sigmoid(w_new*x + b - lr*db))]'
        feedback: You have updated the bias too. Here it is held fixed.
      - answer: '[-log(p_new), p_new]'
        feedback: Check the order. The probability comes first.
    explanation: The probability rose and the loss fell. The update helped this shipment.

  - id: on_time
    kind: number
    prompt: >-
      A second shipment also has $x = {{x}}$, but arrived on time. Give its loss with the old
      weight, then with the new weight. Do not update again.
    answer: '[-log(1 - p), -log(1 - p_new)]'
    decimals: 3
    hints:
      - The neuron sees the same input, so you already have both predictions.
      - Only the label differs. Which term of the loss does $y = 0$ keep?
    mistakes:
      - answer: '[L, -log(p_new)]'
        feedback: Those are the late shipment's losses. This one has the other label.
      - answer: '[-log(1 - p_new), -log(1 - p)]'
        feedback: Check the order. The loss with the old weight comes first.
    explanation: >-
      The update that helped one shipment hurt the other. A lower loss on one row does not show that
      a model is better.

  - id: at_zero
    kind: number
    prompt: >-
      Recalculate with $x = 0$: a late shipment that missed no checkpoints. Go back to $w = {{w}}$
      and $b = {{b}}$. Give $z$, $p$ and $L$, in that order.
    answer: '[z, p, L]'
    with:
      x: 0
    decimals: 3
    hints:
      - What is left of the score when the input is zero?
      - Turn that score into a probability as before. The shipment is late, so $y = {{y}}$.
    mistakes:
      - answer: '[0, 1/2, log(2)]'
        feedback: A zero input removes the weight from the score, but not the bias.
      - answer: '[z, p, -log(1 - p)]'
        feedback: The score and probability are right. The input is zero, but the shipment is still late.
    explanation: With no input, the bias alone sets the prediction. The loss is larger than before.

  - id: zero_update
    kind: number
    prompt: >-
      Stay with $x = 0$. The slope of the loss in the bias is $dL/db = p - y$. Give $dL/dw$, then
      $dL/db$, then the weight after one step from $w = {{w}}$.
    answer: '[dw, db, w_new]'
    with:
      x: 0
    decimals: 3
    hints:
      - Use the $p$ that you found for this input.
      - Both slopes hold the same error. Only one of them multiplies it by the input.
    mistakes:
      - answer: '[0, 0, w]'
        feedback: The weight's part is right. But does the input appear in the slope for the bias?
      - answer: '[db, db, w - lr*db]'
        feedback: The bias's slope is right. The weight's slope has one more factor.
      - answer: '[dw, db, w - lr*db]'
        feedback: Both slopes are right. Which of them does the weight's update use?
    explanation: The loss is large, yet the weight does not move.

  - id: lesson
    kind: choice
    prompt: What would lower the loss of the late shipment with $x = 0$?
    options:
      - text: A much larger learning rate for $w$.
        feedback: The learning rate multiplies the slope. What is the slope for $w$ here?
      - text: Many more updates of $w$ on this shipment.
        feedback: Each update would start from the same place as the first. How far did that one go?
      - text: Letting $b$ be updated too.
        correct: true
      - text: Nothing, because a zero slope means that the prediction is already right.
        feedback: Compare $p$ with the label. A slope can be zero while the error is large.
    hints:
      - Write out the score with $x = 0$. Which numbers can still change it?
      - A parameter learns only if its slope is not zero.
    explanation: >-
      A weight learns only from rows where its input is not zero. The bias acts like a weight whose
      input is always 1, so it can learn from every row.
