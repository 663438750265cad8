title: Dropout
steps:
  - id: dropout
    kind: function
    prompt: |
      Set each entry of the matrix `x` to 0 with probability `p`, independently and afresh on each
      call. Scale the rest so that every entry keeps its expected value.
    python: dropout_check.py:check_dropout
    starter: |
      def dropout(x, p):
          raise NotImplementedError
