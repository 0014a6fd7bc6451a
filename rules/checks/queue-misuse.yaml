name: queue-misuse
group: pipeline
level: error
check: paths
summary: A queue's buffers are leaked, freed twice or used after being freed, or a TPipe's limits are passed.
explanation: |
  A queue has as many buffers as InitBuffer gave it, and AllocTensor spins until one is free. The SDK's checks
  of all this are empty in device builds.

  It is an error when no run-time `if` or number of rounds decides it. Otherwise it is a warning, given when
  some call or early exit takes part in no sound path.
strict: a buffer that is still held at exit
source: asc-devkit, impl/basic_api/kernel_tquebind_impl.h and the API pages of TQue and TPipe
cases:
  - id: exhausted
    message: >-
      {'the only buffer' if count == 1 else 'every buffer'} of {name} is still {'queued' if is_queued else 'held'},
      so this AllocTensor never returns
    help: &free free each tensor on every path through the loop
  - id: growing
    level: warning
    message: "{name} loses a buffer in each round, so this AllocTensor stops returning"
    help: *free
  - id: double-free
    message: this buffer of {name} is already free
    help: free each tensor once
  - id: after-free
    level: warning
    message: "{call} uses a buffer of {name} that has been freed"
    help: free the tensor after its last use
  - id: empty
    message: "{name} holds nothing here, so DeQue returns a stale buffer"
    help: call EnQue before it on every path
  - id: too-many
    message: this takes the TPipe past its {most} buffers
    help: cut several tensors from one TBuf
  - id: too-many-held
    level: warning
    message: more than {most} buffers are held at once in {position}, which has no more events
    help: free some first, or cut several tensors from one buffer
  - id: two-pipes
    level: warning
    message: a second TPipe is made while the first is alive
    help: pass the first by pointer, or call Destroy on it
  - id: held
    level: strict
    message: a buffer of {name} is still held when the kernel exits
    help: free it after its last use
bad:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel(uint32_t tiles)
    {
        TPipe pipe;
        TQue<TPosition::VECIN, 1> queue;
        pipe.InitBuffer(queue, 2, 1024);
        for (uint32_t tile = 0; tile < tiles; tile++) {
            LocalTensor<float> values = queue.AllocTensor<float>();
            Duplicate(values, 1.0f, 256);
        }
    }
good:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel(uint32_t tiles)
    {
        TPipe pipe;
        TQue<TPosition::VECIN, 1> queue;
        pipe.InitBuffer(queue, 2, 1024);
        for (uint32_t tile = 0; tile < tiles; tile++) {
            LocalTensor<float> values = queue.AllocTensor<float>();
            Duplicate(values, 1.0f, 256);
            queue.FreeTensor(values);
        }
    }
