name: mode-not-restored
group: pipeline
level: warning
check: paths
summary: Atomic mode, HF32 or a bit of the control register is left changed at exit.
explanation: |
  These settings belong to the core, and outlive the kernel. A later kernel, or a later part of a fused one,
  that does not set them itself then adds where it should store, or rounds differently.
source: asc-devkit, the API pages of SetAtomicAdd, SetHF32Mode and SetCtrlSpr
cases:
  - id: left-on
    message: "{name} is changed here, and still so when the kernel exits"
    help: call {reset} before the exit
  - id: some-exit
    message: "{name} is changed here, and some path exits without restoring it"
    help: call {reset} before each exit
bad:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel(uint32_t tiles)
    {
        SetAtomicAdd<float>();
        if (tiles == 0) {
            return;
        }
        SetAtomicNone();
    }
good:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel(uint32_t tiles)
    {
        SetAtomicAdd<float>();
        if (tiles == 0) {
            SetAtomicNone();
            return;
        }
        SetAtomicNone();
    }
