name: event-id-misuse
group: pipeline
level: error
check: paths
summary: An event id is out of range, or was allocated for another HardEvent.
explanation: |
  Each HardEvent has its own pool of eight ids, four on the 910A. An id from another pool may be one that a
  queue is using, and releasing it under the wrong HardEvent frees somebody else's.
strict: ids 6 and 7, which the manual reserves
source: asc-devkit, the API pages of SetFlag, WaitFlag and AllocEventID
cases:
  - call: &flags [event-set, event-wait]
    when: id < 0 or id >= (tables.event_ids[chip.arch] if chip.arch in tables.event_ids else tables.most_event_ids)
    blame: id
    message: there is no event id {id}
    help: take an id from AllocEventID, or a constant from 0 to 5
  - id: other-event
    level: warning
    message: this id was allocated for {allocated}, and {call} uses it for {event}
    help: allocate an id for HardEvent::{event}
  - call: *flags
    when: id == 6 or id == 7
    blame: id
    level: strict
    message: event id {id} is reserved
    help: use an id from 0 to 5
bad:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel()
    {
        SetFlag<HardEvent::MTE2_V>(8);
        WaitFlag<HardEvent::MTE2_V>(8);
    }
good:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel()
    {
        SetFlag<HardEvent::MTE2_V>(0);
        WaitFlag<HardEvent::MTE2_V>(0);
    }
