title: The authors' cookbook
order:
  - cache
  - batch_norm
  - momentum
  - parameters
  - labels
  - convolution
  - dropout
  - initialisation
  - pca
  - kink
  - training
  - data_file
  - callback
  - counting
  - select_all
