title: The affinities of t-SNE
intro: |
  You want to draw $N$ images of handwritten digits as points on a flat map, with similar
  ones close together. **t-SNE** measures how strongly each pair are neighbours, once in the data
  and once on the map. It then moves the map's points to make the two sets of **affinities** agree.

  In the data, image $i$ gives each other image, at distance $d$, the weight

  $$\exp(-d^2 / (2 s_i^2))$$

  where $s_i$ is image $i$'s own width. It gives itself no weight. Dividing its weights by their
  sum gives $p(j|i)$, the probability that $i$ picks $j$ as its neighbour.

  For the numbers, take $N = 3$. The distance between images $i$ and $j$ is $d_{ij}$, with
  $d_{12} = {{d12}}$, $d_{13} = {{d13}}$ and $d_{23} = {{d23}}$.
sizes:
  N: [2, 6]
  D: [1, 4]
variables:
  d12:
    value: 1
    vary: [1, 1.2]
  d13:
    value: 2
    vary: [1.8, 2, 2.2]
  d23:
    value: 2.5
    vary: [2.5, 2.8]
  s1:
    value: 1
    vary: [0.8, 1]
  s2:
    value: 1.5
    vary: [1.5, 2]
  places:
    value: [[0, 0], [1, 0], [0, 2]]
    vary:
      - [[0, 0], [1, 0], [0, 2]]
      - [[0, 0], [1, 1], [3, 0]]
      - [[0, 0], [0, 2], [3, 1]]
  X:
    shape: [N, D]
    range: [-2, 2]
  s:
    shape: [N]
    range: [1, 4]
  Y:
    shape: [N, 2]
    range: [-10, 10]
define:
  weights1: exp(-[d12, d13]**2 / (2*s1**2))
  picks1: weights1 / sum(weights1)
  weights2: exp(-[d12, d23]**2 / (2*s2**2))
  picks2: weights2 / sum(weights2)
  entropy: -sum(picks1 * log2(picks1))
  gaps: '[sum((places[0] - places[1])**2), sum((places[0] - places[2])**2), sum((places[1] - places[2])**2)]'
  near: 1 / (1 + gaps)
  data_gaps: sum((reshape(X, (N, 1, D)) - X)**2, axis=2)
  gauss: exp(-data_gaps / (2*reshape(s, (N, 1))**2))
  W: gauss * (1 - eye(N))
  picks: W / sum(W, axis=1, keepdims=True)
  swapped: exp(-data_gaps / (2*s**2)) * (1 - eye(N))
  swapped_picks: swapped / sum(swapped, axis=1, keepdims=True)
  map_gaps: sum((reshape(Y, (N, 1, 2)) - Y)**2, axis=2)
  T: (1 - eye(N)) / (1 + map_gaps)
require:
  - abs(picks1[0] - picks2[0]) > 0.02
steps:
  - id: picks
    kind: number
    prompt: Image 1 has the width $s_1 = {{s1}}$. Give $p(2|1)$ and $p(3|1)$, in that order.
    answer: picks1
    decimals: 3
    hints:
      - Compute the weights that image 1 gives to images 2 and 3.
      - Divide each by their total, so that the two probabilities add up to 1.
    explanation: |
      The weight falls fast with distance, so the nearer image takes most of the probability.
    mistakes:
      - answer: weights1
        feedback: Those are the weights. Turn them into probabilities.
      - answer: weights1 / (1 + sum(weights1))
        feedback: Your total includes image 1's weight for itself. An image never picks itself.
      - answer: softmax(-[d12, d13] / (2*s1**2))
        feedback: Square the distances.

  - id: perplexity
    kind: number
    prompt: |
      The **perplexity** of those two probabilities is $2^H$. The entropy $H$ is the sum of
      $-p \log_2(p)$ over both of them. Compute the perplexity.
    answer: 2**entropy
    tolerance: 0.01
    hints:
      - Compute $H$ first, with logarithms to base 2.
      - As a check, the result lies between 1 and the number of other images.
    explanation: |
      Perplexity is an effective number of neighbours. You choose it, and t-SNE searches for each
      image's width to match it.
    mistakes:
      - answer: entropy
        feedback: That is the entropy. One operation is left.
      - answer: 2**(-sum(picks1 * log(picks1)))
        feedback: You used natural logarithms. Their base must match the base of the power.

  - id: joint
    kind: number
    prompt: |
      A pair's affinity in the data is $p_{ij} = (p(j|i) + p(i|j)) / (2N)$. Image 2 has the width
      $s_2 = {{s2}}$. Compute $p_{12}$.
    answer: (picks1[0] + picks2[0]) / 6
    decimals: 3
    hints:
      - You have $p(2|1)$. You still need $p(1|2)$, which is different.
      - Use image 2's width, and its distances to images 1 and 3.
    explanation: The affinities are now symmetric, and add up to 1 over all ordered pairs.
    mistakes:
      - answer: picks1[0] / 3
        feedback: $p(1|2)$ is not $p(2|1)$. Image 2 has its own width and its own neighbours.
      - answer: (picks1[0] + picks2[0]) / 2
        feedback: That is the mean of the two probabilities. The divisor also holds $N$.

  - id: data_affinities
    kind: function
    prompt: |
      `X` has one row for each image, and `s` holds their widths. Return the $N$ by $N$ matrix of
      $p_{ij}$, with zeros on the diagonal. Distances are Euclidean.
    arguments: [X, s]
    answer: (picks + picks.T) / (2*N)
    points: 2
    hints:
      - '`X[:, None] - X[None, :]` holds the difference between every two rows.'
      - Row `i` of the weights uses `s[i]`. Zero the diagonal before you normalise each row.
      - The transpose turns $p(j|i)$ into $p(i|j)$.
    explanation: This matrix is computed once. After that, t-SNE never looks at the data again.
    mistakes:
      - answer: picks
        feedback: Those are the $p(j|i)$. Now combine the two directions of each pair.
      - answer: (swapped_picks + swapped_picks.T) / (2*N)
        feedback: Your widths broadcast along the columns. All of row `i` should use `s[i]`.
      - answer: (W + W.T) / (2*sum(W))
        feedback: You divided by the sum of the whole matrix. Normalise each row on its own.

  - id: map_pair
    kind: number
    prompt: |
      On the map, two points at distance $d$ have the weight $1/(1 + d^2)$. Their affinity $q_{ij}$
      is that weight divided by the sum over all ordered pairs of different points, so (1, 2) and
      (2, 1) both count. The three images are drawn at the rows of

      $${{places}}$$

      Compute $q_{12}$.
    answer: near[0] / (2*sum(near))
    decimals: 3
    hints:
      - Find the squared distance, and then the weight, of each of the three pairs.
      - The total has six terms, which are equal in twos.
    explanation: Like the $p_{ij}$, the $q_{ij}$ add up to 1, so the two can be compared.
    mistakes:
      - answer: near[0] / sum(near)
        feedback: You counted each pair once. The total counts it in both orders.
      - answer: near[0] / (near[0] + near[1])
        feedback: You normalised over image 1's neighbours. The map has one total for all pairs.

  - id: map_affinities
    kind: function
    prompt: |
      `Y` has one row for each point on the map. Return the $N$ by $N$ matrix of $q_{ij}$, with
      zeros on the diagonal.
    arguments: [Y]
    answer: T / sum(T)
    hints:
      - Find the squared distances as you did for the data.
      - Zero the diagonal of the weights first. There is only one total to divide by.
    explanation: This matrix is computed again at every step, at a cost that grows as $N^2$.
    mistakes:
      - answer: T / sum(T, axis=1, keepdims=True)
        feedback: You normalised each row. On the map, the whole matrix adds up to 1.
      - answer: (T + eye(N)) / (sum(T) + N)
        feedback: You kept each point's weight for itself. A point is not its own neighbour.
      - answer: T / (sum(T) + N)
        feedback: Your total includes each point's weight for itself. Zero the diagonal first.

  - id: tails
    kind: choice
    prompt: |
      Compare the map's weight $1/(1 + d^2)$ with the Gaussian $\exp(-d^2)$ at large distances. What
      does the map gain from its choice?
    options:
      - text: Distances on the map become equal to those in the data.
        feedback: Ten images can all be equally far apart in the data. Can they be on a flat map?
      - text: Moderately similar images can sit far apart, which eases crowding.
        correct: true
      - text: Distant pairs lose their weight sooner, so they can be left out of the sum.
        feedback: Work out both weights at $d = 3$. Which is larger?
    hints:
      - Which of the two weights falls more slowly?
      - For the same small weight, which of them allows the greater distance?
    explanation: A plane has little room for neighbours. The heavy tail lets clusters spread out.

  - id: use
    kind: choice
    prompt: Which is a sound use of the finished map?
    options:
      - text: Replacing PCA as the step that shrinks each new image for a classifier
        feedback: t-SNE moves the points that it was given. What would it do with a new image?
      - text: Measuring how different two clusters are by the gap between them
        feedback: All distant pairs have affinities near zero, so little holds those gaps in place.
      - text: Comparing how varied two clusters are by their areas
        feedback: Each image has its own width, which evens out dense and sparse regions.
      - text: Spotting images that sit among those of another label
        correct: true
    hints:
      - Which pairs have affinities large enough to matter?
      - t-SNE learns positions for these images, and no formula for placing others.
    explanation: |
      t-SNE is for looking at local neighbourhoods. Unlike PCA, it gives no projection to apply to
      new rows.
