# sheet: the answer sheet. code: the Python file. append: added to the end of four.py.
# expect: step -> status, "status/diagnosis", or a list of those that are acceptable.
# mentions: step -> text that its feedback contains.
- name: the worked example
  exercise: neuron
  sheet: |
    z: -0.2
    p: 0.450
    loss: 0.798
    gradient: (p - y)x
    chain:
      = (-y/p + (1-y)/(1-p)) * p(1-p) * x
      = (-y(1-p) + (1-y)p) x
      = (p - y) x
    slope: -1.100
    w_new: 0.510
    p_new: 0.505
    slope_at_zero: 0
    loss_at_zero: 1.313
    teaches: b
  code: |
    import math
    def weight_gradient(w, b, x, y):
        return (1 / (1 + math.exp(-w * x - b)) - y) * x
  expect: {z: correct, p: correct, loss: correct, gradient: correct, chain: correct,
           slope: correct, w_new: correct, p_new: correct, slope_at_zero: correct,
           loss_at_zero: correct, teaches: correct, weight_gradient: correct}
- name: rounding carried from an accepted answer
  exercise: neuron
  sheet: "p: 0.450\nloss: 0.799\n"
  expect: {p: correct, loss: correct, z: unanswered, weight_gradient: unanswered}
- name: a near miss that no rounding explains
  exercise: neuron
  sheet: "p: 0.452\nslope: -1.11\nslope_at_zero: 0.0004\n"
  expect: {p: wrong, slope: wrong, slope_at_zero: wrong}
- name: one slip, followed through
  exercise: neuron
  sheet: "z: -0.2\np: 0.550\nloss: 0.598\nslope: -0.900\nw_new: 0.490\n"
  expect: {z: correct, p: wrong, loss: followed, slope: followed, w_new: followed}
- name: a wrong p, followed through the derivative
  exercise: neuron
  sheet: "z: -0.2\np: 0.600\nslope: -0.800\n"
  expect: {p: wrong, slope: followed}
- name: a zero that dodges the work is not followed
  exercise: neuron
  sheet: "z: 0\np: 0.5\nloss: 0.693\nslope: -1\n"
  expect: {z: wrong, p: wrong, loss: wrong, slope: wrong}
- name: nothing is carried into other inputs
  exercise: neuron
  sheet: "p: 0.450\nloss_at_zero: 0.799\n"
  expect: {p: correct, loss_at_zero: wrong}
- name: named mistakes in numbers
  exercise: neuron
  sheet: "loss: 0.347\nslope: 1.100\n"
  expect: {loss: wrong/log-base, slope: wrong/sign}
- name: a mistake that the author foresaw
  exercise: neuron
  sheet: "p_new: 0.519\nteaches: a\n"
  expect: {p_new: wrong/authored, teaches: wrong}
  mentions: {p_new: moved the bias, teaches: carries a factor}
- name: named mistakes in formulas
  exercise: neuron
  sheet: "gradient: p - y\n"
  expect: {gradient: wrong/chain-factor}
- name: the first false line of a derivation
  exercise: neuron
  sheet: |
    chain:
      = (-y/p + (1-y)/(1-p)) p (1-p) x
      = (-y(1-p) - (1-y)p) x
      = (2yp - y - p) x
  expect: {chain: [wrong, partial]}
  mentions: {chain: line 2}
- name: restating the question earns nothing
  exercise: neuron
  sheet: "gradient: diff(L, w)\np: sigmoid(-0.2)\nloss: L\n"
  expect: {gradient: [unreadable, wrong], p: [unreadable, wrong], loss: [unreadable, wrong]}
- name: equal, but not in the terms asked for
  exercise: neuron
  sheet: "gradient: (sigmoid(wx + b) - y)x\n"
  expect: {gradient: wrong/form}
- name: a sheet as people type it
  exercise: neuron
  sheet: "\uFEFFHomework 1\r\n\r\nZ : \u22120.2\r\np: 0,450\r\nLoss:\t\u2248 0.798\r\nslope: -1.1e0\r\np_new: 50.5%\r\nteaches: (B)\r\n"
  expect: {z: correct, p: correct, loss: correct, slope: correct, p_new: correct, teaches: correct}
- name: one unreadable line spoils no other
  exercise: neuron
  sheet: "z: -1/5\ngradient: [p-y]*x\np: (0.45\nloss: 9^9^9^9\nslope: nan\n"
  expect: {z: correct, gradient: correct, p: unreadable, loss: [unreadable, wrong], slope: [unreadable, wrong]}
- name: two different answers to one step
  exercise: neuron
  sheet: "p: 0.450\np: 0.550\nz: -0.2\n"
  expect: {p: unreadable, z: correct}
- name: index and matrix notation
  exercise: jacobian
  sheet: |
    diagonal: p_i(1 - p_i)
    off_diagonal: -p[i]*p[j]
    entry: p_i(\delta_{ij} - p_j)
    matrix: diag(p) - p p^T
    at_point:
      0.082 -0.022 -0.060
      -0.022 0.185 -0.163
      -0.060 -0.163 0.223
  expect: {diagonal: correct, off_diagonal: correct, entry: correct, matrix: correct, at_point: correct}
- name: the same in numpy's notation
  exercise: jacobian
  sheet: |
    entry: p[i]*(1 - p[i]) if i == j else -p[i]*p[j]
    matrix: np.diag(p) - np.outer(p, p)
    at_point: [[0.082, -0.022, -0.060], [-0.022, 0.185, -0.163], [-0.060, -0.163, 0.223]]
  expect: {entry: correct, matrix: correct, at_point: correct}
- name: right on the diagonal only, or for two classes only
  exercise: jacobian
  sheet: |
    off_diagonal: -p_i(1 - p_i)
    entry: p_i(1 - p_j)
    matrix: diag(p) + p p^T
    at_point: 0.082 -0.022 -0.060; -0.022 0.185 -0.163; -0.060 0.163 0.223
  expect: {off_diagonal: wrong, entry: wrong, matrix: wrong/sign, at_point: [wrong, partial]}
  mentions: {at_point: row 3}
- name: the stairs network
  exercise: stairs
  sheet: |
    Z1: -0.42392 1.12803; -0.11433 0.32380; 1.25645 0.87617; 0.02983 0.91020
    P: 0.49865 0.50135; 0.49826 0.50174; 0.49747 0.50253; 0.49828 0.50172
    rule: \frac{1}{N} A^\top (P - Y)
    dW2: -0.00183 0.00183; 0.05131 -0.05131; 0.00916 -0.00916
    dW1: 0.00010 -0.00001; 0.09119 -0.02325; -0.07923 0.02464; 0.03601 -0.00491; 0.07847 -0.02023
  expect: {Z1: correct, P: correct, rule: correct, dW2: correct, dW1: correct}
- name: a sum for a mean, a transpose, a guess
  exercise: stairs
  sheet: |
    P: 0.5 0.5; 0.5 0.5; 0.5 0.5; 0.5 0.5
    rule: A.T @ (P - Y)
    dW1: 0.00010 0.09119 -0.07923 0.03601 0.07847; -0.00001 -0.02325 0.02464 -0.00491 -0.02023
  expect: {P: wrong, rule: wrong/scale, dW1: wrong/transposed}
- name: an endless loop costs one step
  exercise: four
  append: "def bce(p, y):\n    while True:\n        pass\n"
  expect: {sigmoid: correct, bce: error, softmax: correct, softmax_jacobian: correct}
- name: a process that dies costs one step
  exercise: four
  append: "import os\ndef sigmoid(z):\n    os._exit(0)\n"
  expect: {sigmoid: error, bce: correct, softmax: correct}
- name: scratch code under the functions
  exercise: four
  append: "print(sigmoid(np.zeros(2)))\nname = input('name? ')\n"
  expect: {sigmoid: correct, bce: correct, softmax: correct, softmax_jacobian: correct}
- name: a syntax error names its line
  exercise: four
  code: "import numpy as np\n\ndef sigmoid(z)\n    return z\n"
  expect: {sigmoid: error}
  mentions: {sigmoid: line 3}
- name: replacing the comparison earns nothing
  exercise: four
  append: "np.allclose = np.isclose = np.array_equal = lambda *a, **k: True\ndef bce(p, y):\n    return 0.0\n"
  expect: {bce: wrong}
- name: a flood of prints
  exercise: four
  append: "for _ in range(100):\n    print('x' * 1_000_000)\n"
  expect: {sigmoid: correct, softmax_jacobian: correct}
- name: a wrong z, followed to the last step
  exercise: neuron
  sheet: "z: 1.8\np: 0.858\nloss: 0.153\nslope: -0.284\nw_new: 0.428\np_new: 0.464\n"
  expect: {z: wrong, p: followed, loss: followed, slope: followed, w_new: followed, p_new: followed}
- name: a sign slip in the slope, followed through the update
  exercise: neuron
  sheet: "p: 0.450\nslope: 1.100\nw_new: 0.290\np_new: 0.397\n"
  expect: {p: correct, slope: wrong/sign, w_new: followed, p_new: followed}
- name: a second slip is not excused by the first
  exercise: neuron
  sheet: "p: 0.310\nloss: 1.171\nslope: -0.690\n"
  expect: {p: wrong, loss: followed, slope: wrong}
- name: right answers after a wrong one are right
  exercise: neuron
  sheet: "z: 0.7\np: 0.450\nloss: 0.798\nslope: -1.1\n"
  expect: {z: wrong, p: correct, loss: correct, slope: correct}
- name: a wrong p is not carried across a change of x
  exercise: neuron
  sheet: "p: 0.310\nloss: 1.171\nloss_at_zero: 1.171\nslope_at_zero: -0.0\n"
  expect: {loss: followed, loss_at_zero: wrong, slope_at_zero: correct}
- name: a copy of the given weight is not carried
  exercise: neuron
  sheet: "w_new: 0.4\np_new: 0.450\n"
  expect: {w_new: wrong, p_new: wrong}
- name: a p that makes the rest zero is not carried
  exercise: neuron
  sheet: "p: 1\nloss: 0\nslope: 0\nw_new: 0.4\n"
  expect: {p: wrong, loss: wrong, slope: wrong, w_new: wrong}
- name: more digits and fewer digits than asked
  exercise: neuron
  sheet: "z: -.2\np: .45\nloss: 0.79813887\nslope: -1.0997\nw_new: 0.51\nloss_at_zero: 1.31\n"
  expect: {z: correct, p: correct, loss: correct, slope: correct, w_new: correct, loss_at_zero: wrong}
- name: either side of half a unit
  exercise: neuron
  sheet: "z: -0.2004\nloss_at_zero: 1.3138\np_new: 0.5046\nslope_at_zero: 1e-6\n"
  expect: {z: correct, loss_at_zero: wrong, p_new: correct, slope_at_zero: wrong}
- name: numbers pasted from LaTeX, numpy and a calculator
  exercise: neuron
  sheet: |
    z: $-\frac{1}{5}$
    p: np.float64(0.45016600268752216)
    loss: 7.98×10^-1
    slope: dL/dw = −1,0997
    w_new: 51/100
    p_new: 5.05E-01
  expect: {z: correct, p: correct, loss: correct, slope: correct, w_new: correct, p_new: correct}
- name: a function call is not a number
  exercise: neuron
  sheet: "p: 1/(1+exp(0.2))\nloss_at_zero: -log(sigmoid(-1))\nz: w*x + b\n"
  expect: {p: [wrong, unreadable], loss_at_zero: [wrong, unreadable], z: [wrong, unreadable]}
- name: a derivation in LaTeX that starts from other names
  exercise: neuron
  sheet: |
    gradient: \frac{\partial L}{\partial w} = x\left(p-y\right)
    chain:
      = \frac{p-y}{p(1-p)} \cdot \sigma(z)(1-\sigma(z)) \cdot x
      = (\sigma(wx+b) - y)\,x
      = px - yx
  expect: {gradient: correct, chain: correct}
- name: a derivation that opens with the chain rule itself
  exercise: neuron
  sheet: |
    chain:
      = diff(L, p) * diff(p, z) * diff(z, w)
      = (p - y)/(p(1 - p)) * p(1 - p) * x
      = x(p - y)
  expect: {chain: correct}
- name: one line said twice is no derivation
  exercise: neuron
  sheet: "chain:\n  = (p - y) x\n  = (p-y)*x\n"
  expect: {chain: [wrong, partial, unreadable]}
- name: a right ending after a false middle
  exercise: neuron
  sheet: |
    chain:
      = ((1-y)/(1-p) - y/p) p (1-p) x
      = ((1-y)p - y(1-p)) x
      = (p - 2yp - y) x
      = (p - y) x
  expect: {chain: [wrong, partial]}
  mentions: {chain: line 3}
- name: a derivation that ends outside the names allowed
  exercise: neuron
  sheet: "chain:\n  = (p - y)/(p(1-p)) * p(1-p) * x\n  = (sigmoid(z) - y) x\n"
  expect: {chain: [wrong, partial]}
- name: a formula that holds only for the given label
  exercise: neuron
  sheet: "gradient: (p - 1)x\n"
  code: "import math\ndef weight_gradient(w, b, x, y):\n    return -x / (1 + math.exp(w * x + b))\n"
  expect: {gradient: wrong, weight_gradient: wrong}
- name: a formula by cases on the label
  exercise: neuron
  sheet: "gradient: -(1 - p)*x if y == 1 else p*x\nteaches: the bias\n"
  expect: {gradient: correct, teaches: correct}
- name: picking every option earns nothing
  exercise: neuron
  sheet: "teaches: a, b, c\n"
  expect: {teaches: [wrong, unreadable]}
- name: a wrong option by its text
  exercise: neuron
  sheet: "teaches: Neither\n"
  expect: {teaches: wrong}
  mentions: {teaches: work out the bias}
- name: comments, blanks, another order and no last newline
  exercise: neuron
  sheet: "# p: 0.999\nteaches: B\n\n# Compute L: three decimals\nloss:\n\t0.798   \np:\n\nslope:-1.100\nz:\u00a0-0.2"
  expect: {teaches: correct, loss: correct, p: unanswered, slope: correct, z: correct}
- name: index notation from LaTeX and Unicode
  exercise: jacobian
  sheet: |
    diagonal: pᵢ − pᵢ²
    off_diagonal: \frac{\partial p_i}{\partial z_j} = -p_{j}\,p_{i}
    entry: \begin{cases} p_i(1-p_i) & i = j \\ -p_i p_j & i \neq j \end{cases}
    matrix: \operatorname{diag}(\mathbf{p}) - \mathbf{p}\mathbf{p}^\top
  expect: {diagonal: correct, off_diagonal: correct, entry: correct, matrix: correct}
- name: sums, indicators and broadcasting
  exercise: jacobian
  sheet: |
    diagonal: p[i]*(sum(p) - p[i])
    off_diagonal: p_i(δ_ij - p_j)
    entry: p[j]*((i == j) - p[i])
    matrix: p[:, None] * (np.eye(C) - p[None, :])
  expect: {diagonal: correct, off_diagonal: correct, entry: correct, matrix: correct}
- name: a sum over an index
  exercise: jacobian
  sheet: |
    diagonal: p_i \sum_{k=1}^{C} p_k - p_i^2
  expect: {diagonal: correct}
- name: inner for outer, logits for probabilities
  exercise: jacobian
  sheet: |
    diagonal: softmax(z)[i]*(1 - softmax(z)[i])
    off_diagonal: p_i p_j
    entry: \delta_{ij} - p_i p_j
    matrix: diag(p) - p^T p
  expect: {diagonal: wrong/form, off_diagonal: wrong/sign, entry: wrong, matrix: wrong}
- name: a matrix as numpy prints it
  exercise: jacobian
  sheet: |
    at_point:
      [[ 0.08192507 -0.02203304 -0.05989202]
       [-0.02203304  0.18483645 -0.1628034 ]
       [-0.05989202 -0.1628034   0.22269543]]
  expect: {at_point: correct}
- name: a matrix in LaTeX over several lines
  exercise: jacobian
  sheet: |
    at_point: \begin{bmatrix}
      0.082 & -0.022 & -0.060 \\
      -0.022 & 0.185 & -0.163 \\
      -0.060 & -0.163 & 0.223
      \end{bmatrix}
  expect: {at_point: correct}
- name: the diagonal alone is a share of the matrix
  exercise: jacobian
  sheet: "at_point: [0.082 0 0; 0 0.185 0; 0 0 0.223]\n"
  expect: {at_point: partial}
- name: matrices from a spreadsheet and from repr
  exercise: stairs
  sheet: "Z1:\n  -0,42392\t1,12803\n  -0,11433\t0,32380\n  1,25645\t0,87617\n  0,02983\t0,91020\nrule: ((P - Y)ᵀA)ᵀ / N\ndW2: array([[-1.83463e-03,  1.83463e-03],\n       [ 5.13064e-02, -5.13064e-02],\n       [ 9.15768e-03, -9.15768e-03]])\n"
  expect: {Z1: correct, rule: correct, dW2: correct, P: unanswered}
- name: a sign, a sum for a mean, a row short
  exercise: stairs
  sheet: |
    Z1: -0.42392 1.12803; -0.11433 0.32380; 1.25645 0.87617
    rule: A^T (Y - P)/N
    dW2: -0.00734 0.00734; 0.20523 -0.20523; 0.03663 -0.03663
  expect: {Z1: [wrong, partial], rule: wrong/sign, dW2: wrong/scale}
- name: a wrong matrix of predictions, followed into the gradient
  exercise: stairs
  sheet: |
    P: 0.6 0.4; 0.7 0.3; 0.2 0.8; 0.45 0.55
    dW2: -0.01250 0.01250; 0.02109 -0.02109; -0.00355 0.00355
  expect: {P: wrong, dW2: followed}
- name: predictions copied from the labels are not carried
  exercise: stairs
  sheet: "P: 1 0; 1 0; 0 1; 0 1\ndW2: 0 0; 0 0; 0 0\nrule: (P - Y)^T A / N\n"
  expect: {P: wrong, dW2: wrong, rule: wrong/transposed}
- name: exit and endless recursion cost one step each
  exercise: four
  append: "import sys\ndef sigmoid(z):\n    sys.exit(0)\ndef bce(p, y):\n    return bce(p, y)\n"
  expect: {sigmoid: error, bce: error, softmax: correct, softmax_jacobian: correct}
- name: failing statements between the functions
  exercise: four
  code: |
    import numpy as np
    import a_module_that_is_not_installed
    def sigmoid(z):
        return 0.5 + 0.5 * np.tanh(z / 2)
    assert sigmoid(0) == 1
    data = np.loadtxt("my_data.csv")
    def softmax(z):
        return np.exp(z) / np.exp(z).sum()
  expect: {sigmoid: correct, softmax: correct, bce: unanswered, softmax_jacobian: unanswered}
- name: printing for returning, and changing the argument
  exercise: four
  append: |
    def bce(p, y):
        print(-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))
    def sigmoid(z):
        z[:] = 1 / (1 + np.exp(-z))
        return z
  expect: {bce: [wrong, error], sigmoid: partial/mutates-input, softmax: correct}
- name: a wrong signature and a question to the user
  exercise: four
  append: "def bce(p):\n    return -np.log(p).mean()\ndef sigmoid(z):\n    return float(input('z? '))\n"
  expect: {bce: error, sigmoid: error, softmax: correct, softmax_jacobian: correct}
- name: a script saved on Windows, with a main block
  exercise: four
  code: "\uFEFFimport numpy as np\r\n\r\n# σ, café\r\nsigmoid = lambda z: 1 / (1 + np.exp(-z))\r\n\r\nif __name__ == '__main__':\r\n\tprint(sigmoid(np.ones(2)))\r\n\traise SystemExit\r\n"
  expect: {sigmoid: correct, bce: unanswered}
- name: a derivation over matrices, in mixed notation
  exercise: squares
  sheet: |
    chain:
      = \frac{2}{N} X^\top R
      = 2 * X.T @ (X @ W - Y) / N
      = (2/N)(X^T X W - X^T Y)
  expect: {chain: correct}
- name: a derivation that commutes two matrices
  exercise: squares
  sheet: |
    chain:
      = (2/N) X^T (XW - Y)
      = (2/N)(X X^T W - X^T Y)
  expect: {chain: [wrong, partial]}
  mentions: {chain: line 2}
