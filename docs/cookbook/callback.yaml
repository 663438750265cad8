title: A numerical gradient
steps:
  - id: numerical_gradient
    kind: function
    prompt: |
      `f` takes a vector like `x` and returns a number. Estimate its gradient at `x` by central
      differences, moving one entry at a time by `h` each way.
    in_place: true  # Nudging x and putting it back can change its last digit.
    python: callback_check.py:check_gradient
    starter: |
      def numerical_gradient(f, x, h):
          raise NotImplementedError
