title: He initialisation
steps:
  - id: he_weights
    kind: function
    prompt: |
      Return a `fan_in` by `fan_out` matrix of independent draws, normal or uniform, with mean 0
      and the variance that He initialisation gives a ReLU layer's forward pass.
    python: initialisation_check.py:check_weights
    starter: |
      def he_weights(fan_in, fan_out):
          raise NotImplementedError
