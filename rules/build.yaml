# How a digest is run. Nothing here changes what a memory holds.

report_problems: 20  # a digest's report lists this many; `status --project NAME` lists them all
attempts: 3  # digests that try a piece of work which was killed or timed out, before only --retry-failed does
memory_per_worker: 1_000_000_000  # by default there is a worker for each core, and this many bytes for each
batch_jobs: 32  # small pieces of work go to a worker together, up to this many
batch_bytes: 300_000  # and this much input
inline_bytes: 8_000_000  # a corpus stage does so little work itself, as a worker would first import its libraries
release_bytes: 40_000_000  # before the graph joins pieces this large, the workers end, to leave it their memory
mapped_bytes: 500_000  # from this size on a document's passages are not compressed, so that recall can map them
first_round_pages: 16  # text is published before OCR, then after this many pages,
round_seconds: 60  # and in the end about this often
watch_quiet_ms: 300  # `watch` digests once nothing has changed for this long,
watch_longest_ms: 10_000  # or after this long in a burst that goes on
watch_recheck_seconds: 30  # and looks this often for a source that has come back
watch_poll_seconds: 2  # where the system cannot report changes, it looks this often
cluster_wait_seconds: 30  # for the scheduler to answer, and for a first worker
cluster_jobs_per_thread: 3  # sent ahead, so that no worker waits for the network
cluster_attempts: 3  # of a job that the cluster loses
