- id: ascend-lint
  name: ascend-lint
  description: Check Huawei Ascend C kernels for mistakes that build cleanly and then hang the device.
  entry: ascend-lint check
  language: python
  # pre-commit gives .asc and .cce no language tag, so `types: [c++]` would skip them.
  files: (?i)\.(asc|cc|cce|cpp|cxx|h|hh|hpp|hxx|inc|inl)$
  # One process sees all staged files, so a kernel is evaluated once, and it starts its own workers.
  require_serial: true
