name: unused-suppression
group: adoption
level: warning
summary: An ignore comment that silences nothing, or names no known rule.
explanation: |
  A comment that has outlived its finding tells the reader something untrue, and will hide the next real
  mistake on its line. A misspelt rule name never silenced anything.

  A comment is not reported while its rule is turned off, while it silences a finding that only
  `--strict` shows, or while its file could not be fully checked.
source: docs/adoption.md
check: suppressions
cases: []
bad:
  platform: a2
  code: |
    #include "kernel_operator.h"
    using namespace AscendC;

    __global__ __mix__(1, 2) void relay()
    {
        if ASCEND_IS_AIC {
            CrossCoreSetFlag<2, PIPE_FIX>(3);  // ascend-lint: ignore[unmatched-set] nothing waits yet
        }
        if ASCEND_IS_AIV {
            CrossCoreWaitFlag<2, PIPE_MTE2>(3);
        }
    }
good:
  platform: a2
  code: |
    #include "kernel_operator.h"
    using namespace AscendC;

    __global__ __mix__(1, 2) void relay()
    {
        if ASCEND_IS_AIC {
            CrossCoreSetFlag<2, PIPE_FIX>(3);
        }
        if ASCEND_IS_AIV {
            CrossCoreWaitFlag<2, PIPE_MTE2>(3);
        }
    }
