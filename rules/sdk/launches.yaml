# The calls with which host code sizes a launch.
# Source: the declarations of TilingContext that the vendor's operators use.
on_demand: true

calls:
  - {names: [SetBlockDim, SetNumBlocks], method: true, kind: launch, arguments: [blocks]}
  - {names: [SetBlockDim, SetNumBlocks], kind: launch, arguments: [blocks]}
