title: Neural networks, by hand and in numpy
