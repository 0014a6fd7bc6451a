# Findings on the benchmark repositories, each read in context. Every verdict is model-labelled, and
# nothing was run on an NPU. An entry has: repository, path, line, rule, verdict, reason.
