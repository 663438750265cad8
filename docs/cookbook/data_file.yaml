title: A table with gaps
files: [seedlings.csv]
steps:
  - id: mean_height
    kind: function
    prompt: |
      `seedlings.csv` lists made-up seedlings. Return the mean height of those in the tray
      that is named, leaving out any whose height is missing.
    python: data_file_check.py:check_mean_height
    starter: |
      def mean_height(tray):
          raise NotImplementedError
