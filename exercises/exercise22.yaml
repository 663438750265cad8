title: Covariance, SVD and principal components
intro: |
  A depot measures each parcel's length and width. Long parcels tend to be wide, so one number
  might do the work of two. **Principal component analysis** (PCA) finds the directions in which
  the data vary most.

  $X$ has one row for each of $N$ parcels, and $D$ columns of measurements. For four parcels, in
  decimetres:

  $$X = {{X}}$$

  $A$ is $X$ **centred**: each column has had its own mean subtracted. The **covariance** of two
  columns is the sum of the products of their centred entries, divided by $N - 1$. The $D$ by $D$
  matrix $C$ holds the covariance of every pair, with the variances on its diagonal.
sizes:
  N: [2, 7]
  D: [1, 4]
  R: [1, 6]
variables:
  X:
    shape: [N, D]
    range: [-10, 10]
    value: [[3, 1], [5, 5], [7, 3], [9, 7]]
    vary:
      - [[3, 1], [5, 5], [7, 3], [9, 7]]
      - [[4, 3], [5, 2], [9, 8], [10, 7]]
      - [[3, 3], [5, 1], [9, 9], [11, 7]]
      - [[4, 2], [5, 5], [7, 3], [8, 6]]
  parcel:
    shape: [D]
    range: [-10, 10]
    value: [10, 7]
    vary:
      - [10, 7]
      - [12, 8]
      - [3, 2]
  s:
    shape: [R]
    range: [0.1, 20]
    value: [12, 6, 3, 1]
    vary:
      - [12, 6, 3, 1]
      - [10, 7, 4, 2]
      - [9, 5, 4, 1]
  s_k:
    range: [0.1, 20]
define:
  means: mean(X, axis=0)
  A: X - means
  C: A.T @ A / (N - 1)
  v: ones(D) / sqrt(D)
  along: v @ C @ v
steps:
  - id: covariance
    kind: number
    prompt: Compute $C$ for the four parcels.
    answer: C
    decimals: 2
    hints:
      - Find the two column means, and write out $A$.
      - Each entry pairs two columns of $A$. On the diagonal, a column is paired with itself.
    explanation: The entries off the diagonal are positive, so length and width rise together.
    mistakes:
      - answer: A.T @ A / N
        feedback: You divided by $N$. This exercise divides by $N - 1$.
      - answer: X.T @ X / (N - 1)
        feedback: Subtract each column's mean first.

  - id: matrix_form
    kind: formula
    prompt: Write $C$ for any data, using a matrix product. Type a transpose as `^T` or `.T`.
    answer: C
    using: [A]
    hints:
      - Each entry needs the dot product of two columns of $A$.
      - The result is $D$ by $D$, so the product must sum over the $N$ rows.
    explanation: One product gives every pair of columns at once, and the result is symmetric.
    mistakes:
      - answer: A @ A.T / (N - 1)
        feedback: That pairs parcels with parcels, and is $N$ by $N$. Pair the columns.
      - answer: A.T @ A / N
        feedback: The product is right. Check the divisor against the definition.

  - id: score
    kind: number
    prompt: |
      The **principal components** are the unit eigenvectors of $C$, largest eigenvalue first. For
      the four parcels, the first is $v = (1, 1)/\sqrt{2}$. A parcel's **score** is the dot product
      of $v$ with its centred measurements. Compute the score of a new parcel that measures
      {{parcel}}.
    answer: (parcel - means) @ v
    decimals: 2
    hints:
      - Centre the new parcel with the column means of $X$.
      - Multiply each centred measurement by its entry of $v$, and add.
    explanation: This one number is the parcel's overall size, compared with the average parcel.
    mistakes:
      - answer: parcel @ v
        feedback: Centre the parcel before you project it.
      - answer: sum(parcel - means)
        feedback: The direction $v$ has length 1, so its entries are smaller than 1.

  - id: eigenvalue
    kind: number
    prompt: |
      The variance of the four parcels' scores equals the eigenvalue of $C$ that belongs to $v$.
      Compute it.
    answer: along
    tolerance: 0.02
    hints:
      - Multiplying an eigenvector by $C$ only stretches it.
      - Compute $C v$, and see what multiple of $v$ it is.
    explanation: No other direction has as much variance. It is more than either column has alone.
    mistakes:
      - answer: trace(C)
        feedback: That is the total variance, over both components.
      - answer: along / sqrt(2)
        feedback: That is one entry of $C v$. Compare it with the same entry of $v$.

  - id: from_svd
    kind: formula
    prompt: |
      The **singular value decomposition** (SVD) is $A = U S V^T$. The columns of $U$ are
      perpendicular unit vectors, and so are those of $V$. $S$ is diagonal, and holds the singular
      values, largest first. Write the $k$-th eigenvalue of $C$ from the $k$-th singular value,
      `s_k`.
    answer: s_k**2 / (N - 1)
    using: [s_k]
    hints:
      - Put the decomposition into your formula for $C$.
      - $U^T U$ is the identity. The diagonal matrix left in the middle holds the eigenvalues.
    explanation: The SVD gives the variances without forming $C$, and loses less precision.
    mistakes:
      - answer: s_k / (N - 1)
        feedback: $A$ appears twice in $C$, and so does $S$.
      - answer: s_k**2
        feedback: That is an eigenvalue of $A^T A$, which is not quite $C$.
      - answer: s_k**2 / N
        feedback: The square is right. Check the divisor against the definition of $C$.

  - id: components
    kind: choice
    prompt: Where in that decomposition of $A$ are the principal components?
    options:
      - text: In the columns of $U$
        feedback: Each of those has one entry for each parcel. How many entries does $v$ have?
      - text: On the diagonal of $S$
        feedback: Those are single numbers that measure spread. A component is a direction.
      - text: In the columns of $V$
        correct: true
      - text: In the columns of $V^T$
        feedback: That is the right factor, read the wrong way. Which matrix is leftmost in $C$?
    hints:
      - A component has one entry for each of the $D$ measurements.
      - Put the decomposition into $C$. The eigenvectors are the columns of the leftmost factor.
    explanation: |
      With parcels in rows, the right factor holds the directions. The columns of $U S$ hold the
      parcels' scores.

  - id: retained
    kind: number
    prompt: |
      Another depot takes four measurements. Its centred data have the singular values {{s}}. What
      share of the total variance do the first two components retain? Give a number from 0 to 1.
    answer: sum(s[:2]**2) / sum(s**2)
    decimals: 3
    hints:
      - The total variance is the sum of all the eigenvalues of $C$.
      - Turn each singular value into an eigenvalue. You will not need $N$, because it cancels.
    explanation: A common rule keeps the fewest components that retain a chosen share, such as 95%.
    mistakes:
      - answer: sum(s[:2]) / sum(s)
        feedback: That is a share of the singular values, which are not variances.
      - answer: sum(s[2:]**2) / sum(s**2)
        feedback: That is the share that is lost.

  - id: pca
    kind: function
    prompt: |
      Write `pca(X, k)`. `X` is not yet centred, and has more rows than columns. It may have just
      one column. Return the tuple `(components, retained)`. `components` is $D$ by `k`, and its
      columns are the first `k` principal components, in order. Either sign of a column is right.
      `retained` is the share of the total variance that they keep, from 0 to 1.
    python: checks/exercise22.py:check_pca
    starter: |
      def pca(X, k):
          raise NotImplementedError
    points: 2
    hints:
      - Centre the columns, then call `np.linalg.svd`.
      - numpy returns $U$, a vector of singular values, and $V^T$ rather than $V$.
      - If you use `np.cov` instead, it returns a single number for one column. `np.atleast_2d` mends that.
    explanation: |
      To reduce any later row, subtract the training means and multiply by `components`. If the
      columns have different units, standardise them first.
