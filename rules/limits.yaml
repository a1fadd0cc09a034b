# Limits that keep one bad file from stopping a digest. All are well above what people really bring.
# Raise one in memorise.yaml, as in `rules: {limits: {members: 500000}}`.

file_bytes: 2147483648  # one file, or one member of an archive: 2 GiB
expanded_bytes: 8589934592  # everything unpacked from one file: 8 GiB
members: 200000  # files and messages inside one file
nesting: 12  # containers inside containers
pixels: 300000000  # one picture or rendered page; an A0 sheet at 400 dpi has 248 million

seconds: 300  # for one piece of work, such as converting a file or reading a scanned page
seconds_per_megabyte: 10  # of its input, added to `seconds`
worker_memory_bytes: 4294967296  # a worker that grows past this is killed: 4 GiB
