name: event-unpaired
group: pipeline
level: error
check: paths
summary: A WaitFlag has no SetFlag before it, an event is set twice, or it is left set at exit.
explanation: |
  Each HardEvent and id is one bit on one core. A wait with no set hangs, a second set before the wait is
  undefined, and a set that is left at exit lets a wait of the next kernel through too early.

  It is an error when no run-time `if` decides any call on that event and every path goes wrong there.
  Otherwise it is a warning, given when some call or early exit takes part in no balanced path.
source: asc-devkit, the API page of SetFlag and WaitFlag
cases:
  - id: never-set
    message: this waits for {event} event {id} with no set before it, and hangs
    help: set it first on every path, and prime it before a loop that waits at its top
  - id: lone-wait
    level: warning
    message: this waits for a {event} event that no set is left to give, and hangs
    help: set it first, with the same id
  - id: second-wait
    level: warning
    message: this waits for a {event} event again with no set in between, and hangs
    help: set it again first, or drop one of the waits
  - id: other-core
    message: this waits for {event} event {id}, which only the other kind of core sets
    help: events stay inside one core; use CrossCoreSetFlag and CrossCoreWaitFlag
  - id: double-set
    message: "{event} event {id} is set again with no wait in between"
    help: wait for it first, or use another id
  - id: left-set
    level: warning
    message: "{event} event {id} is still set when the kernel exits"
    help: wait for it before the exit, or leave the last set out
bad:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel()
    {
        SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
        WaitFlag<HardEvent::MTE2_V>(EVENT_ID1);
    }
good:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel()
    {
        SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
        WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
    }
