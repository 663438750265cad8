title: "The stairs network: one step, and a gradient check"
intro: |
  Does a 2x2 image show stairs? The images and starting weights are from Ben Gorman's
  "Neural Networks - A Worked Example". Each of the $N = 4$ rows of $X$ is a 1, for the bias, then
  four pixels. $Y$ holds the one-hot labels. Your Python file holds all four matrices.

  $$X = {{X}}$$

  $$Y = {{Y}}$$

  $$W_1 = {{W1}}$$

  $$W_2 = {{W2}}$$

  Forward: the hidden outputs are $S = \sigma(X W_1)$. $A$ is $S$ with a column of ones in front.
  $P$ is the softmax of each row of $A W_2$. The loss $L$ is the mean over the rows of $-\ln(p)$,
  where $p$ is the row's probability for its true class. It starts at {{L}}.

  Backward: let $G = (P - Y)/N$. The factor $1/N$ goes here, and nowhere else. Let $V$ be $W_2$
  without its first row, and let $\odot$ multiply entry by entry. Then

  - $\partial L/\partial W_2 = A^\top G$
  - $\partial L/\partial W_1 = X^\top ((G V^\top) \odot S \odot (1 - S))$

  A step subtracts the learning rate times the gradient from each matrix. Both gradients are found
  before either matrix changes. Every question starts from the weights above.
sizes:
  N: [1, 5]
  D: [2, 5]
  H: [1, 4]
  C: [2, 4]
variables:
  X:
    shape: [N, D]
    range: [-2, 2]
    value:
      - [1, 252, 4, 155, 175]
      - [1, 175, 10, 186, 200]
      - [1, 82, 131, 230, 100]
      - [1, 115, 138, 80, 88]
  Y:
    shape: [N, C]
    one_hot: true
    value: [[1, 0], [1, 0], [0, 1], [0, 1]]
  W1:
    shape: [D, H]
    range: [-1, 1]
    value:
      - [-0.00469, 0.00797]
      - [-0.00256, 0.00889]
      - [0.00146, 0.00322]
      - [0.00816, 0.00258]
      - [-0.00597, -0.00876]
  W2:
    shape: [H + 1, C]
    range: [-1, 1]
    value: [[-0.00588, -0.00232], [-0.00647, 0.00540], [0.00374, -0.00005]]
  lr:
    value: 0.1
  h:
    value: 0.001
  nudge:
    value: [[0, 0], [1, 0], [0, 0], [0, 0], [0, 0]]
define:
  S: sigmoid(X @ W1)
  A: hstack(ones(N, 1), S)
  P: softmax(A @ W2)
  L: -sum(Y * log(P)) / N
  dW1: diff(L, W1)
  dW2: diff(L, W2)
  W1_new: W1 - lr*dW1
  W2_new: W2 - lr*dW2
  A_new: hstack(ones(N, 1), sigmoid(X @ W1_new))
  L_new: -sum(Y * log(softmax(A_new @ W2_new))) / N
  L_up: -sum(Y * log(softmax(hstack(ones(N, 1), sigmoid(X @ (W1 + h*nudge))) @ W2))) / N
  L_down: -sum(Y * log(softmax(hstack(ones(N, 1), sigmoid(X @ (W1 - h*nudge))) @ W2))) / N
  watched: dW1[1, 0]
steps:
  - id: new_W2
    kind: number
    prompt: |
      The gradient of the mean loss for $W_2$, with $1/N$ already in it, is

      $${{dW2}}$$

      Find $W_2$ after one step with learning rate {{lr}}.
    answer: W2_new
    decimals: 5
    hints:
      - The gradient points uphill, and you want to go down.
      - Scale each entry of the gradient by the learning rate, then take it from the matching weight.
    explanation: Each weight moves against its own slope. The steepest slopes make the largest moves.
    mistakes:
      - answer: W2 + lr*dW2
        feedback: That step goes uphill. Which way does a gradient point?
      - answer: W2 - dW2
        feedback: The direction is right, but the learning rate is missing.
      - answer: W2 - lr*dW2/N
        feedback: The gradient already holds $1/N$. Do not divide again.

  - id: gradients
    kind: function
    prompt: >-
      Return the gradients of the mean loss for W1 and W2, as a pair in that order. Include $1/N$
      once. X already has its bias column; use it as it comes. Allow any number of rows, hidden
      units and classes.
    arguments: [X, Y, W1, W2]
    answer:
      dW1: dW1
      dW2: dW2
    starter: |
      def gradients(X, Y, W1, W2):
          raise NotImplementedError


      # The images, labels and starting weights, for the written steps.
      X = np.array({{X}})
      Y = np.array({{Y}})
      W1 = np.array({{W1}})
      W2 = np.array({{W2}})
    points: 2
    hints:
      - Run the forward pass first, and keep S, A and P. Each gradient has the shape of its matrix.
      - Build A with `np.hstack`. Sum along each row in the softmax, with `axis=1, keepdims=True`.
      - The ones in A do not depend on W1, so only `W2[1:]` carries the error back.
    explanation: >-
      One backward pass gives the slope for every weight. Use this function for the next steps.

  - id: loss_after
    kind: number
    prompt: >-
      Step both matrices with learning rate {{lr}}, using the gradients of the mean loss. Find the
      new loss. Use numpy.
    answer: L_new
    decimals: 6
    hints:
      - Write a small function that runs the forward pass and returns the loss.
      - Call `gradients` once, change both matrices, then run the forward pass again.
    explanation: The loss falls a little. Training is this step, repeated many times.
    mistakes:
      - answer: -sum(Y * log(softmax(A @ W2_new))) / N
        feedback: Only $W_2$ has moved. Step $W_1$ too, and recompute the hidden layer.
      - answer: L
        feedback: That is the loss before the step. Run the forward pass with the new weights.

  - id: longer_step
    kind: number
    prompt: >-
      Go back to the starting weights. Find the loss after one step with learning rate 0.2, again
      with the gradients of the mean loss.
    answer: L_new
    with:
      lr: 0.2
    decimals: 6
    hints:
      - The gradients are the same as before. Only the length of the step changes.
      - If you used `-=` on your matrices, they no longer hold the starting weights.
    explanation: The loss is still below its starting value.
    mistakes:
      - answer: L
        feedback: That is the loss before the step. Run the forward pass with the new weights.

  - id: too_long
    kind: number
    prompt: Do the same from the starting weights with learning rate 0.3.
    answer: L_new
    with:
      lr: 0.3
    decimals: 6
    hints:
      - Take one step from the starting weights, not a further step from the last ones.
      - Trust your code, even if the loss does not move as you expect.
    explanation: The direction is the same as before, but the loss is now above its starting value.
    mistakes:
      - answer: L
        feedback: That is the loss before the step. The new loss is near it, so keep all six places.

  - id: without_mean
    kind: number
    prompt: >-
      Suppose that you forget $1/N$ and use $G = P - Y$. Take one such step from the starting
      weights, with learning rate 0.1. Find the new loss, which is still a mean over the rows.
    answer: L_new
    with:
      lr: 0.1*N
    decimals: 6
    hints:
      - Both gradients are proportional to $G$.
      - Multiply both of your gradients by the number of rows before you step.
    explanation: >-
      Leaving out $1/N$ is the same as multiplying the learning rate by $N$. Here that is enough to
      raise the loss.
    mistakes:
      - answer: L
        feedback: That is the loss before the step. Run the forward pass with the new weights.

  - id: why_it_rises
    kind: choice
    prompt: The gradient is correct, yet a step can raise the loss. Why?
    options:
      - text: Each weight's move helps alone, but all the moves together can point uphill.
        feedback: >-
          Every learning rate above used one direction, and moved all the weights at once. Did the
          loss always rise?
      - text: The starting weights are already at a minimum of the loss.
        feedback: At a minimum the gradient is zero. Is it zero here?
      - text: The gradient gives the slope only near the current weights.
        correct: true
      - text: Rounding errors in the backward pass turn the gradient around.
        feedback: Rounding touches about the 16th digit. The rise that you found is far larger.
    hints:
      - Compare your losses for the three learning rates.
      - Picture walking in a straight line down the side of a narrow valley.
    explanation: >-
      Minus the gradient always starts downhill, unless it is zero. A long step can cross the valley
      and climb the other side.

  - id: estimate
    kind: number
    prompt: >-
      Now check one slope without backpropagation, which gave {{watched}} for `W1[1, 0]`. Raise only
      that weight by $h = {{h}}$ and call the mean loss $U$. Lower it by $h$ from its starting value
      and call the mean loss $B$. Find the central difference $(U - B)/(2h)$.
    answer: (L_up - L_down) / (2*h)
    decimals: 5
    hints:
      - Make two copies of W1 with `.copy()`, and change one entry in each.
      - Do not round the two losses. They differ only in the later digits.
    explanation: >-
      The two slopes are close. The gap comes from the curve of the loss, and halving $h$ cuts it to
      about a quarter.
    mistakes:
      - answer: watched
        feedback: That is the exact slope. An estimate with this $h$ differs from it a little.
      - answer: (L_up - L) / h
        feedback: You compared with the starting loss. A central difference moves the weight both ways.
      - answer: (L_up - L_down) / h
        feedback: How far apart are the two values of the weight?

  - id: numeric_gradient
    kind: function
    prompt: >-
      Write `numeric_gradient(f, W, h)`. W is a matrix of floats, and `f(W)` returns one number.
      Return a matrix shaped like W that holds the central difference for each entry, with the given
      h. W must hold its original values when you return.
    python: checks/exercise10.py:check_numeric_gradient
    starter: |
      def numeric_gradient(f, W, h):
          raise NotImplementedError
    points: 2
    hints:
      - Repeat the last step for every entry. `np.ndindex(W.shape)` lists the positions.
      - Start from fresh copies of W for each entry, so that only one entry differs at a time.
    explanation: >-
      This costs two forward passes for each weight. It is too slow for training, but it is a fine
      test of a backward pass.

  - id: what_to_compare
    kind: choice
    prompt: >-
      Your backward pass gives 0.00214 for a slope that is really 0.00183. The learning rate is 0.1.
      Which test is sure to expose this bug?
    options:
      - text: Take a step, and compare that weight with its right value to within 0.0001.
        feedback: Work out how far apart the two stepped weights are.
      - text: Compare the slope with a central difference, to within 1%.
        correct: true
      - text: Take a step, and see whether the loss falls.
        feedback: The wrong slope still has the right sign. Which way will the weight move?
    hints:
      - Find the error as a share of the true slope.
      - Then find the error that it leaves in the weight after one step.
    explanation: >-
      A 17% error in this slope moves the weight by only 0.00003, and the loss can still fall. Test
      the gradient itself.
