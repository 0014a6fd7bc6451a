# Mutants that leave the kernel correct, and so are left out of the recall. Every reason is
# model-labelled. An entry has: kind, repository, path, line, reason.
