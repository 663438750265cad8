title: Principal components
steps:
  - id: components
    kind: function
    prompt: |
      Each row of `X` is a sample. Return its first `k` principal directions as the rows of a
      matrix, each of length 1, with the largest variance first.
    python: pca_check.py:check_components
    starter: |
      def components(X, k):
          raise NotImplementedError
