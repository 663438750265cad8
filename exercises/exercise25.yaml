title: A recurrent unit and its gradient through time
intro: |
  A cold store logs how far its temperature is from the set point, once an hour. A **recurrent
  unit** reads these inputs $x_1, x_2, \ldots$ in order, and keeps one number as its memory. That
  number is the **state** $h$:

  $$h_t = \tanh(w h_{t-1} + u x_t)$$

  Every hour $t$ uses the same two weights, $w$ and $u$. There is no bias. The slope of $\tanh(z)$
  in $z$ is $1 - \tanh(z)^2$.

  For the numbers, take $w = {{w}}$, $u = {{u}}$, the starting state $h_0 = {{h0}}$, and two inputs
  $x_1 = {{x1}}$ and $x_2 = {{x2}}$. The loss compares the last state with the target $y = {{y}}$:

  $$L = (h_2 - y)^2 / 2$$
variables:
  w:
    range: [-2, 2]
    value: 0.8
    vary: [0.7, 0.8, 0.9]
  u:
    range: [-1, 1]
    value: 0.5
    vary: [0.3, 0.4, 0.5]
  h0:
    range: [-1, 1]
    value: 0.4
    vary: [0.3, 0.4, 0.5]
  x1:
    range: [-2, 2]
    value: 1
    vary: [0.5, 1]
  x2:
    range: [-2, 2]
    value: -0.5
    vary: [-0.5, -0.2]
  y:
    range: [-1, 1]
    value: -0.5
    vary: [-0.8, -0.5]
  hours:
    value: 20
    vary: [15, 20, 24]
define:
  h1: tanh(w*h0 + u*x1)
  h2: tanh(w*h1 + u*x2)
  L: (h2 - y)**2 / 2
require:
  - abs(h1 - h0) > 0.1
  - h2 > 0
steps:
  - id: h1
    kind: number
    prompt: Compute $h_1$.
    answer: h1
    decimals: 3
    hints:
      - $w$ multiplies the old state, and $u$ multiplies the input.
      - Add the two products, then apply tanh.
    explanation: The new state blends what the unit remembered with what it has just read.
    mistakes:
      - answer: w*h0 + u*x1
        feedback: That is the weighted sum. Now apply tanh.
      - answer: tanh(u*x1)
        feedback: The starting state is not zero here.

  - id: h2
    kind: number
    prompt: Compute $h_2$.
    answer: h2
    decimals: 3
    hints:
      - Use the same rule and the same weights again.
      - The old state is now $h_1$, and the input is $x_2$.
    explanation: The first input reaches this state only through $h_1$.
    mistakes:
      - answer: tanh(w*h0 + u*x2)
        feedback: You started from $h_0$ again. Use the state that the first hour left.

  - id: link
    kind: formula
    prompt: Write the slope of $h_2$ in $h_1$.
    answer: diff(h2, h1)
    using: [w, u, x2, h1, h2]
    hints:
      - Go through tanh, and then through the weighted sum inside it.
      - The value of that tanh already has a name.
    explanation: Each hour that a gradient travels back multiplies it by a factor of this form.
    mistakes:
      - answer: 1 - h2**2
        feedback: That is the slope of tanh. What is the slope of its argument in $h_1$?
      - answer: w*(1 - tanh(h2)**2)
        feedback: $h_2$ has already been through tanh. Do not apply it twice.
      - answer: w*h2*(1 - h2)
        feedback: That is the form of the sigmoid's slope. This unit uses tanh.

  - id: through_time
    kind: formula
    prompt: Write $dL/dw$. Remember that both hours use $w$.
    answer: diff(L, w)
    using: [w, h0, h1, h2, y]
    points: 2
    hints:
      - Pretend that each hour has its own copy of $w$. Find the slope in each copy, and add them.
      - |
        The second hour's copy moves $h_2$ directly. The first hour's copy moves $h_1$, which moves
        $h_2$.
      - In each hour, the slope of the weighted sum in $w$ is the state that came in.
    explanation: This is backpropagation through time. A shared weight gets one term for each use.
    mistakes:
      - answer: (h2 - y)*(1 - h2**2)*h1
        feedback: That is the second hour's term. $h_1$ depends on $w$ too.
      - answer: (h2 - y)*(1 - h2**2)*w*(1 - h1**2)*h0
        feedback: That is the first hour's term. The second hour also uses $w$ directly.
      - answer: (h2 - y)*(1 - h2**2)*(h1 + (1 - h1**2)*h0)
        feedback: |
          The first hour's term must cross from $h_2$ to $h_1$. Use all of the last step's slope.

  - id: slope
    kind: number
    prompt: Compute $dL/dw$.
    answer: diff(L, w)
    tolerance: 0.002
    hints:
      - Put your two states into the last formula.
      - Work out each hour's term on its own, then add them.
    explanation: |
      The slope is positive, so gradient descent lowers $w$, and $h_2$ falls towards the target.
    mistakes:
      - answer: (h2 - y)*(1 - h2**2)*h1
        feedback: That is the second hour's term alone. Add the first hour's.

  - id: gradients
    kind: function
    prompt: |
      Write `gradients(w, u, h0, x, y)`, where `x` is a vector of one or more inputs. The loss is
      half the squared difference between the last state and `y`. Return the tuple `(dw, du)`: the
      slopes of the loss in `w` and in `u`.
    python: checks/exercise25.py:check_gradients
    starter: |
      def gradients(w, u, h0, x, y):
          raise NotImplementedError
    points: 3
    hints:
      - Run forward first, and keep every state in a list, starting with `h0`.
      - Then walk backward, carrying the slope of the loss in the current state.
      - |
        In each hour, take that slope through tanh, add to `dw` and `du`, and pass it to the state
        before.
    explanation: |
      The backward pass needs every state, so its memory grows with the length of the sequence.

  - id: fading
    kind: number
    prompt: |
      Keep $w = {{w}}$, but let the unit run for {{hours}} hours, on any inputs and from any starting
      state. What is the largest that the slope of the last state in $h_0$ can be?
    answer: w**hours
    figures: 2
    hints:
      - The slope is a product, with one factor for each hour.
      - Each factor has the form that you found in `link`. Which state makes it largest?
    explanation: |
      Even at best, the gradient shrinks by the same factor every hour. So this unit learns little
      from its early inputs.
    mistakes:
      - answer: w*hours
        feedback: Slopes along a chain multiply. They do not add.
      - answer: w**(hours - 1)
        feedback: Count the links again. The first one runs from $h_0$ to $h_1$.
      - answer: w
        feedback: That is the bound for one hour.

  - id: exploding
    kind: choice
    prompt: Now let $w = 3$. What happens to that slope over a long sequence?
    options:
      - text: It must explode, because the weight is above 1.
        feedback: The weight is only part of each factor. What is the rest when the state is near 1?
      - text: It must vanish, because the slope of tanh is never above 1.
        feedback: Work out one factor when the state is zero.
      - text: It can explode or vanish, depending on the states.
        correct: true
    hints:
      - Look at the whole of the factor from `link`.
      - Try it with a state of 0, and with a state of 0.99.
    explanation: |
      The gradient grows while the states stay near zero, and dies where tanh saturates. Clipping
      the gradient guards against the first, and gated units such as the LSTM ease the second.
