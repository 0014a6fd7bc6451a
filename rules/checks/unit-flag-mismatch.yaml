name: unit-flag-mismatch
group: cube
level: error
check: unit-flags
summary: The unit flag is on in an Mmad and off in the Fixpipe that copies its result, or the reverse.
explanation: |
  With the unit flag, Mmad marks each block of L0C as written and Fixpipe marks it as read, which replaces
  the events between the two. With the flag on one side only, that side waits for marks that never come.

  A Fixpipe is compared with the Mmads since the previous Fixpipe. It is a warning where a run-time switch
  changes the flag of one side only, and where no Mmad has the 3 that ends a sum.
source: asc-devkit, the page on UnitFlag under Mmad's key features
cases:
  - id: always
    message: the unit flag is {'on' if on else 'off'} in this copy out of L0C, and {'off' if on else 'on'} in the Mmad before it
    help: &both set unitFlag on both sides (2 while accumulating, 3 on the last Mmad and the copy) or on neither
  - id: sometimes
    level: warning
    message: on some path the unit flag is {'on' if on else 'off'} in this copy out of L0C, and {'off' if on else 'on'} in the Mmad before it
    help: *both
  - id: never-final
    level: warning
    message: this copy out of L0C waits for the unit flag, which no Mmad before it sets to 3
    help: *both
bad:
  platform: "a2"
  code: |
    __global__ __cube__ void kernel()
    {
        LocalTensor<half> left(TPosition::A2, 0, 256), right(TPosition::B2, 0, 256);
        LocalTensor<float> product(TPosition::CO1, 0, 256);
        Mmad(product, left, right, MmadParams(16, 16, 16, 3, false, true));
        GlobalTensor<float> result;
        FixpipeParamsV220 params(16, 16, 16, 16, false);
        params.unitFlag = 0;
        Fixpipe(result, product, params);
    }
good:
  platform: "a2"
  code: |
    __global__ __cube__ void kernel()
    {
        LocalTensor<half> left(TPosition::A2, 0, 256), right(TPosition::B2, 0, 256);
        LocalTensor<float> product(TPosition::CO1, 0, 256);
        Mmad(product, left, right, MmadParams(16, 16, 16, 3, false, true));
        GlobalTensor<float> result;
        FixpipeParamsV220 params(16, 16, 16, 16, false);
        params.unitFlag = 3;
        Fixpipe(result, product, params);
    }
