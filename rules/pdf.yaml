# How PDF pages are read.
batch: 200
