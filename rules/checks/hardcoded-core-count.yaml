name: hardcoded-core-count
group: cube
level: warning
check: core-counts
summary: A chip's number of cores is written as a literal and sizes the launch or divides the work.
explanation: |
  The number of cores differs between models of one chip: an A2 has 20 or 24 AICs. A launch with too few
  blocks leaves cores idle, and one with too many runs in rounds, which hangs a barrier among all blocks.
  This rule follows such a literal through host code, and also reports one that a function always puts into
  a variable that is named as a count of cores. It is silent where a query's answer takes part.

  A launch counts blocks, and each block of a cube or mixed kernel takes an AIC, so the number of AIVs is
  twice too many. That is checked for launches written with `<<<...>>>`.
strict: Any constant launch size above 1.
source: asc-devkit, impl/utils/tiling/platform/platform_ascendc.cpp; the counts in rules/chips.yaml
cases:
  - id: launch
    message: the launch is sized from a literal {count} cores, not from the chip's count
    help: &ask ask the chip, with GetCoreNumAiv() for a vector kernel and GetCoreNumAic() for any other
  - id: tiling-data
    message: the work is divided among a literal {count} cores, not among the chip's
    help: *ask
  - id: stand-in
    message: the host takes the chip to have a literal {count} cores, and does not ask it
    help: *ask
  - id: aiv-count
    message: a kernel that takes an AIC for each block is launched with the number of AIVs
    help: use GetCoreNumAic()
  - id: constant
    level: strict
    message: the launch size is the constant {count}
    help: *ask
bad:
  platform: "a2"
  file: tiling.cpp
  code: |
    void Tile(PlatformAscendC &chip, gert::TilingContext *context)
    {
        uint32_t cores = 24;
        context->SetBlockDim(cores);
    }
good:
  platform: "a2"
  file: tiling.cpp
  code: |
    void Tile(PlatformAscendC &chip, gert::TilingContext *context)
    {
        uint32_t cores = chip.GetCoreNumAic();
        context->SetBlockDim(cores);
    }
