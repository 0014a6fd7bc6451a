name: buffer-not-initialized
group: pipeline
level: error
check: paths
summary: A queue or buffer is used, and no InitBuffer has given it memory.
explanation: |
  Its address is then whatever the stack held, so the kernel overwrites other data or faults. Taking a tensor
  from a TBuf is harmless until a call touches it.

  It is a warning where a run-time `if` decides the use, since the host may never choose that path.
source: asc-devkit, the API page of InitBuffer
cases:
  - id: used
    message: "{call} uses {name}, which has no InitBuffer before it"
    help: give it memory with InitBuffer on every path that uses it
bad:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel()
    {
        TPipe pipe;
        TBuf<TPosition::VECCALC> scratch;
        Duplicate(scratch.Get<float>(), 1.0f, 256);
    }
good:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel()
    {
        TPipe pipe;
        TBuf<TPosition::VECCALC> scratch;
        pipe.InitBuffer(scratch, 1024);
        Duplicate(scratch.Get<float>(), 1.0f, 256);
    }
