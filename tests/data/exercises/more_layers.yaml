# Only the domains are stated. Finding the inputs that expose a mistake is the grader's job.
title: Seven other functions
sizes: {N: [1, 8], D: [1, 5], H: [1, 4], K: [2, 6], M: [1, 6]}
variables:
  z: {shape: any, range: [-1000, 1000]}
  X: {shape: [N, D], range: [-2, 2]}
  y: {shape: [N], range: [-3, 3]}
  w: {shape: [D], range: [-2, 2]}
  b: {range: [-2, 2]}
  lam: {range: [0, 1]}
  Z: {shape: [N, K], range: [-1000, 1000]}
  W: {shape: [D, H], range: [-1, 1]}
  c: {shape: [H], range: [-1, 1]}
  G: {shape: [N, H], range: [-2, 2]}
  V: {shape: [N, K], range: [-3, 3]}
  gamma: {shape: [K], range: [-2, 2]}
  beta: {shape: [K], range: [-2, 2]}
  eps: {range: [1e-8, 0.1]}
  A: {shape: [N, K], range: [0.1, 3]}
  B: {shape: [M, K], range: [-3, -0.1]}
  theta: {shape: [D], range: [-2, 2]}
  g: {shape: [D], range: [-3, 3]}
  m: {shape: [D], range: [-1, 1]}
  v: {shape: [D], range: [0.001, 2]}
  t: {choices: [1, 2, 3, 10, 100]}
  lr: {range: [0.001, 0.5]}
  beta1: {range: [0.5, 0.95]}
  beta2: {range: [0.9, 0.999]}
define:
  ridge_loss: mean((X @ w + b - y)^2) + lam * sum(w^2)
  hidden: tanh(X @ W + c)
  upstream: sum(G * hidden)
  mu: mean(V, axis=1, keepdims=True)
  variance: mean((V - mu)^2, axis=1, keepdims=True)
  m_next: beta1*m + (1 - beta1)*g
  v_next: beta2*v + (1 - beta2)*g^2
steps:
  - id: softplus
    kind: function
    prompt: The softplus of each entry.
    arguments: [z]
    answer: log(1 + exp(z))
  - id: ridge_gradient
    kind: function
    prompt: Gradients of the mean squared error plus lam times the squared norm of w.
    arguments: [w, b, X, y, lam]
    answer:
      dw: diff(ridge_loss, w)
      db: diff(ridge_loss, b)
  - id: log_softmax
    kind: function
    prompt: The log of the softmax of each row.
    arguments: [Z]
    answer: log(softmax(Z))
  - id: tanh_backward
    kind: function
    prompt: The backward pass of tanh(XW + c), given the gradient G at its output.
    arguments: [X, W, c, G]
    answer:
      dX: diff(upstream, X)
      dW: diff(upstream, W)
      dc: diff(upstream, c)
  - id: layernorm
    kind: function
    prompt: Layer normalisation of each row, with the biased variance.
    arguments: [V, gamma, beta, eps]
    answer: gamma * (V - mu) / sqrt(variance + eps) + beta
  - id: cosine
    kind: function
    prompt: The cosine similarity of each row of A with each row of B.
    arguments: [A, B]
    answer: (A @ B.T) / outer(sqrt(sum(A^2, axis=1)), sqrt(sum(B^2, axis=1)))
  - id: adam
    kind: function
    prompt: One Adam step, with bias correction and eps outside the root.
    arguments: [theta, g, m, v, t, lr, beta1, beta2, eps]
    answer:
      new_theta: theta - lr * (m_next / (1 - beta1^t)) / (sqrt(v_next / (1 - beta2^t)) + eps)
      new_m: m_next
      new_v: v_next
