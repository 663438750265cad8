title: Train a classifier
steps:
  - id: fit
    kind: function
    prompt: |
      Each row of `X` has two features, and `y` holds their labels, 0 or 1. Train any classifier,
      and return a function that takes a matrix of new rows and returns their labels.
      It must get 90% of them right.
    python: training_check.py:check_fit
    seconds: 10
    starter: |
      def fit(X, y):
          raise NotImplementedError
