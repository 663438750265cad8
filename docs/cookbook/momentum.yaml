title: Momentum, in place
sizes: {D: [1, 5]}
variables:
  w: {shape: [D], range: [-2, 2]}
  v: {shape: [D], range: [-2, 2]}
  g: {shape: [D], range: [-2, 2]}
  lr: {range: [0.01, 0.5]}
  beta: {range: [0, 0.99]}
define:
  v_new: beta*v + g
  w_new: w - lr*v_new
steps:
  - id: update
    kind: function
    prompt: |
      Set $v$ to $\beta v + g$, then move $w$ by `lr` times the new $v$, downhill.
      Change the arrays `w` and `v` in place, and leave `g` as it is.
    arguments: [w, v, g, lr, beta]
    in_place: true
    python: momentum_check.py:check_update
