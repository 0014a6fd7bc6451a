name: unmatched-set
group: core
level: warning
check: pairing
summary: A flag is set and nothing takes it, or signals are left over at exit.
explanation: |
  A signal that no wait takes orders nothing: the wait is missing or has another id. The count stays in
  the counter, which holds at most 15, and a later user of the id finds it there.

  Signals are also left over when a kernel primes a flag and does not drain it, which a run of its cores
  shows. The next kernel on that core may find them.

  It is not reported beside an error on the same handshake, of which it would be the echo.
source: asc-devkit, the API page of CrossCoreSetFlag
cases:
  - id: never-taken
    message: nothing waits for flag {id}, which {cores} sets here
    help: add the wait, correct the id, or delete the set
  - id: left-over
    message: "{given}{absent} exits with {amount} of the signals of {what} not taken"
    help: take the last signals before the kernel ends, or do not make them
bad:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(3); }
    }
good:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(3); }
        if ASCEND_IS_AIV { CrossCoreWaitFlag<2, PIPE_V>(3); }
    }
