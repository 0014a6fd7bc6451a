# What the toolkit and the system provide. A call to any other undefined name might hide a set or a
# wait, so it silences that kernel's missing-partner findings.
# Source: the declarations under include/, and a few under impl/ that kernels call, in asc-devkit 9.1.0.

# Headers that are never looked for in the project, as patterns over the name in the #include.
provided_headers: >-
  kernel_operator.h kernel_operator_*.h kernel_*_intf.h kernel_tiling/* kernel_tensor.h kernel_tpipe.h
  lib/* basic_api/* adv_api/* c_api/* simt_api/* tensor_api/* aicpu_api/* ascendc/* */tikcfw/*

# Headers that the toolkit or the system supplies if the project does not.
toolkit_headers: >-
  kernel_*.h acl/* aclnn/* aclnn_* aclrtlaunch_* register/* graph/* exe_graph/* tiling/* platform/* log/*
  runtime/* hccl/* opdev/* utils/* impl/* include/* interface/* op_kernel/* tikicpulib.h securec.h sys/*
  activation/* filter/* index/* math/* normalization/* pad/* reduce/* select/* sort/* transpose/*
  util/* matmul/* quantization/* linux/* libgen.h getopt.h errno.h time.h pthread.h dlfcn.h inttypes.h Python.h std*.h math.h string.h assert.h limits.h float.h unistd.h fcntl.h torch/* torch_npu/* ATen/* c10/*
  pybind11/* gtest/* mockcpp/*

# A folder that holds one of these is the toolkit's own source, which is neither included nor checked.
toolkit_markers: [include/kernel_operator.h, impl/tensor/layout_fractal.h]
toolkit_folders: [include, impl, tests]

namespaces: AscendC AscendCUtils std Std matmul MicroAPI Reg Simt Te ge gert platform_ascendc

# The compiler's intrinsics, the C API, the C library and the toolkit's macros.
function_pattern: >-
  (__|asc_|acl|get_|set_|copy_|load_|create_|pipe_|mad|icache_|dcci|dsb|st_dev|ld_dev|mem|str|v[a-z0-9_]+$|ASCENDC_
  |ASSERT|KERNEL_LOG|PRINTF|printf|assert|ascendc_assert|static_assert|dim3|trap$|sqrt|abs$|exp|log|pow|ceil|floor)

# The library's functions that write the variables which they are handed.
writers: swap exchange tie fill fill_n iota memcpy memcpy_s memset memset_s __builtin_memcpy __builtin_memset

types: >-
  AR ARA ARAR ARARA ARARAR ARARARA ARARARAR ARARARARA ASCENDC_MODULE_OPERATOR_GEGLU_INTERFACE
  ASCENDC_MODULE_OPERATOR_LOGSOFTMAX_INTERFACE ASCENDC_MODULE_OPERATOR_SIMPLE_SOFTMAX_INTERFACE
  ASCENDC_MODULE_OPERATOR_SOFTMAX_FLASHV2_INTERFACE ASCENDC_MODULE_OPERATOR_SOFTMAX_GRAD_INTERFACE
  ASCENDC_MODULE_OPERATOR_SOFTMAX_INTERFACE ASCENDC_MODULE_OPERATOR_SWIGLU_INTERFACE
  ASCENDC_TILING_SELECT_WITH_BYTES_MASK_TILING_INTERFACE AddSubType AddrReg Address AippChannelPaddingParams
  AippColorSpaceConvParams AippDataTypeConvParams AippInputFormat AippPaddingParams AippParams
  AippSingleLineParams AippSwapParams AlgInfo AlltoAllVParamExt AntiQuantShapeInfo ApiStates
  AscendCModuleAntiQuantizeInterface AscendCModuleAscendAntiQuantInterface
  AscendCModuleAscendDeQuantInterface AscendCModuleAscendQuantInterface AscendCModuleAsinInterface
  AscendCModuleDequantizeInterface AscendCModuleDropoutInterface AscendCModuleErfInterface
  AscendCModuleErfcInterface AscendCModuleFracInterface AscendCModuleGeluInterface
  AscendCModuleOperatorArithprogressionInterface AscendCModuleOperatorLayernormGradInterface
  AscendCModuleOperatorSoftmaxflashInterface AscendCModulePowerInterface AscendCModuleQuantizeInterface
  AscendCModuleSelectWithBytesMaskInterface AscendCModuleSigmoidInterface AscendCModuleTruncInterface
  AscendDeQuantConfig AscendDeQuantParam AscendDeQuantPolicy AscendQuantConfig AscendQuantParam
  AscendQuantPolicy AssignSubType AtanAlgo AtanConfig AtomicDtype AtomicOp B2Condition
  BasicBlockDxTilingParams BasicBlockTilingParams BatchMatmulTiling BatchMode BatchOutMode BinaryConfig
  BinaryDefaultType BinaryRepeatParams BitwiseAndConfig BitwiseNotConfig BitwiseOrConfig BitwiseXorConfig
  BrcbRepeatParams BroadcastTiling BufferPool CO2Layout CacheConfig CacheMode CalcParams CastTrait
  CcuArgType CcuArithmeticOperator CcuArithmeticOperatorType CcuBuf CcuBuffer CcuInstr CcuInstrAdd
  CcuInstrClearCKE CcuInstrClearX CcuInstrFence CcuInstrInfo CcuInstrJmp CcuInstrLoad CcuInstrLoadGSAGSA
  CcuInstrLoadGSAXn CcuInstrLoadImdToGSA CcuInstrLoadImdToX CcuInstrLoadImdToXn CcuInstrLoadSqeArgsToGSA
  CcuInstrLoadSqeArgsToX CcuInstrLoadSqeArgsToXn CcuInstrLoadStoreX CcuInstrLoadXX CcuInstrLoop
  CcuInstrLoopGroup CcuInstrMax CcuInstrMin CcuInstrNop CcuInstrOperator CcuInstrReduce CcuInstrSetCKE
  CcuInstrStore CcuInstrSyncAtX CcuInstrSyncCKE CcuInstrSyncGSA CcuInstrSyncWtX CcuInstrSyncXn
  CcuInstrTransLocMSToLocMS CcuInstrTransLocMSToLocMem CcuInstrTransLocMSToRmtMS CcuInstrTransLocMSToRmtMem
  CcuInstrTransLocMemToLocMS CcuInstrTransLocMemToLocMem CcuInstrTransLocMemToRmtMem CcuInstrTransMem
  CcuInstrTransRmtMSToLocMS CcuInstrTransRmtMSToLocMem CcuInstrTransRmtMemToLocMS
  CcuInstrTransRmtMemToLocMem CcuInstrWait CcuKernel CcuKernelArg CcuKernelHandle CcuKernelSignature
  CcuOperator CcuPhyRes CcuProfilinType CcuProfilingInfo CcuRelationalOperator CcuRelationalOperatorType
  CcuRepArg CcuRepBase CcuRepBlock CcuRepContext CcuRepFuncBlock CcuRepFuncCall CcuRepJump CcuRepJumpBase
  CcuRepJumpEQ CcuRepJumpLabel CcuRepJumpNE CcuRepLoopBlock CcuRepLoopCall CcuRepReferenceManager
  CcuRepResource CcuRepType CcuResRepository CcuResReq CcuSharedResource CcuTaskArg CcuTaskParam CcuVirRes
  ChannelHandle CheckLocalMemoryIAParam ClampConfig CommKfcApiContext CommKfcContext CommKfcParamDesc
  CommNumHcom CompletedEvent Condition CongestionReliefItem ContextBuilder ContextBuilderImpl ControlHcclMsg
  ControlMsgType Conv2dParams Conv2dTilling Conv3DBackPropShape Conv3DBackpropFilter Conv3DBackpropInput
  Conv3DBpAttr Conv3DBpCalcShape Conv3DBpDesc Conv3DBpDxDesc Conv3DBpFilterCfg Conv3DBpFilterIntf
  Conv3DBpInputCfg Conv3DBpInputIntf Conv3DBpInputTiling Conv3DBpInputTilingBase Conv3DCalcShape Conv3DDesc
  Conv3DDxBpCalcShape Conv3DInputAttr Conv3DInputshape Conv3DL0Tiling Conv3DL1Tiling Conv3dBpFilterTiling
  Conv3dBpFilterTilingBase Conv3dCfg Conv3dConfig Conv3dIntf Conv3dIntfExt Conv3dParam Conv3dTiling
  Conv3dTilingBase ConvBL1ByPass ConvBpContext ConvBpType ConvCfgTypeID ConvConfig ConvDataType ConvFormat
  ConvL0PingPong ConvParam ConvType CopyAtom CopyGM2L1 CopyGM2UB CopyL0C2GM CopyL0C2GMWith CopyL0C2L1
  CopyL0C2L1With CopyL0C2UB CopyL0C2UBWith CopyL12BT CopyL12FB CopyL12L0A CopyL12L0B CopyL12L0ScaleA
  CopyL12L0ScaleB CopyL12UB CopyRepeatParams CopyTraits CopyUB2GM CopyUB2L1 CopyUB2UB CoreMemType CoreType
  CosAlgo CosConfig CubeFormat CubeInfo CubeResGroupHandle CumSumAlgorithm CumSumConfig CumSumInfo
  DAVID_ABORT_STAUTS DataCopyCO12DstParams DataCopyEnhancedParams DataCopyExtParams DataCopyMVType
  DataCopyMode DataCopyPadExtParams DataCopyPadParams DataCopyParams DataFormat DataLenType DataType
  DecompressionMode DefaultType DequantParams DequantType DevType Dim3 DivAlgo DivConfig DivSpecificMode
  Dn2NzParams DoubleBufferValue DualDstMode ElemwiseFrame ElemwiseOpBase EngineType ErfAlgo ErfConfig
  Executor ExpAlgo ExpConfig ExpSpecificMode FixpipeConfig FixpipeParams FixpipeParamsArch3510
  FixpipeParamsC310 FixpipeParamsM300 FixpipeParamsM310 FixpipeParamsV220 FmaConfig FmatrixMode FmodAlgo
  FmodConfig Format FuncCall GatherMaskMode GatherMaskParams GatherRepeatParams GemmTiling GetDstType
  GlobalTensor GradSplitForceMode GroupBarrier GroupConvType GroupInfo GroupOpConfig HF32Mode HF32TransMode
  Hccl HcclAddrType HcclCMDType HcclCommConfigDef HcclDataType HcclDfxOpInfo HcclDumpInfo HcclEventMsg
  HcclEventMsgDef HcclEventType HcclHandle HcclMsg HcclMsgArea HcclMsgExt HcclReduceOp HcclRootInfoDef
  HcclRtStream HcclSendRecvItemDef HcclServerConfig HcclServerType HcclTilingVersion HcclWorkflowMode
  HcomAllToAllVCParams HcomAllToAllVParams HcomGatherAllToAllVParams HcomInitConfig HcomOpParamDef
  HcomOperation HcomOperationType HcomProfilingMode HcomRemoteAccessAddrInfo HcomRemoteOperation
  HcomRemoteOperationParams HcomResResponseDef HcomSchedType Hcomm HighLowPart HistogramsBinType
  HistogramsType HolderType IndexOrder InitConstValueParams InputHolder IsInfConfig IsNanConfig IterateMode
  IterateOrder KernelCreator KernelRunContextHolder KfcWorkspace LIB_MATH_KERNEL_OPERATOR_SILU_INTF
  LIB_MATH_ROUND LIB_PAD_KERNEL_OPERATOR_PAD_INTF LIB_REGLU_REGLU_KERNEL_OPERATOR_REGLU_INTF
  LIB_REGLU_REGLU_TILING_INTF LIB_SOFTMAX_SOFTMAX_TILING_INTF LIB_SWISH_SWISH_KERNEL_OPERATOR_SWISH_INTF
  LayerNormConfig LayerNormGradBetaTilingTmp LayerNormGradShapeInfo LayerNormPara LayoutMode
  LibAcosInterface LibAcosTilingInterface LibAcoshTilingInterface LibArithProgressionTilingInterface
  LibAscendDequantTilingInterface LibAscendQuantTilingInterface LibAsinInterface LibAsinTilingInterface
  LibAsinhTilingInterface LibAtanInterface LibAtanTilingInterface LibAtanhTilingInterface LibAxpyInterface
  LibAxpyTilingInterface LibBatchNormInterface LibBatchnormTilingInterface LibBroadcastTilingInterface
  LibCeilInterface LibCeilTilingInterface LibClampInterface LibClampTilingInterface
  LibConfusionTransposeInterface LibConfusionTransposeTilingInterface LibCosInterface LibCosTilingInterface
  LibCoshTilingInterface LibCubeResGroupInterface LibCumsumTilingInterface LibDeepNormInterface
  LibDeepnormTilingInterface LibDequantizeTilingInterface LibDigammaInterface LibDigammaTilinginterface
  LibErfTilingInterface LibErfcTilingInterface LibExpInterface LibExpTilingInterface LibFloorInterface
  LibFloorTilingInterface LibFracTilingInterface LibLayernormGradBetaInterface
  LibLayernormGradBetaTilingInterface LibLayernormGradTilingInterface LibLayernormInterface
  LibLayernormTilingInterface LibLgammaInterface LibLgammaTilingInterface LibLogInterface
  LibLogSoftMaxTilingIntf LibLogTilingInterface LibMathRoundTilingInterface LibMeanInterface
  LibMeanTilingInterface LibPadTilingInterface LibPowerTilingInterface LibQuantizeTilingInterface
  LibRmsnormInterface LibRmsnormTilingInterface LibRoundInterface LibSigmoidTilingInterface LibSignInterface
  LibSignTilingInterface LibSiluTilingInterface LibSinInterface LibSinTilingInterface LibSinhInterface
  LibSinhTilingInterface LibSumInterface LibSumTilingInterface LibSwigluTilingInterface
  LibSwishTilingInterface LibTanInterface LibTanTilingInterface LibTanhInterface LibTanhTilingInterface
  LibTilingAntiQuantizeTilingInterface LibTilingAscendAntiQuantTilingInterface
  LibTilingDropoutTilingInterface LibTilingGegluTilingInterface LibTilingGeluTilingInterface
  LibTopKInterface LibTopKTilingInterface LibTruncInterface LibWelfordFinalizeInterface
  LibWelfordFinalizeTilingInterface LibXorInterface ListTensorDesc LnAlgo LnConfig LnSpecificMode
  Load2DBitModeParam Load3DBitModeParam LoadData2DMxParams LoadData2DParams LoadData2DParamsV2
  LoadData2dParams LoadData2dTransposeParams LoadData2dTransposeParamsV2 LoadData3DParamsV1
  LoadData3DParamsV2 LoadData3DParamsV2Pro LoadDataRepeatParam LoadDataRepeatParamWithStride LoadDist
  LoadImageToLocalParams LocalAddr LocalMemAllocator LocalNotify LocalTensor Log10Algo Log10Config
  Log10SpecificMode Log2Algo Log2Config Log2SpecificMode LogAlgo LogConfig LogSpecificMode LogicalAndConfig
  LogicalAndsConfig LogicalNotConfig LogicalOrConfig LogicalOrsConfig LogicalXorConfig LookupReqStatus
  LoopBlock LoopCall LoopGroupCall LoopGroupProfilingInfo LoopMode LoopModeParams MC2_BUFFER_LOCATION
  MaskDist MaskMergeMode MaskPattern MaskReg MaskSignal MatMulDxInfo MatMulInfo MatTilingType Matmul
  MatmulApiConfig MatmulApiStaticTiling MatmulApiTiling MatmulApiTilingBase MatmulBatchParams
  MatmulBiasParams MatmulCallBackFunc MatmulClient MatmulClientBase MatmulConfig MatmulConfigMode
  MatmulConfigParams MatmulFuncParams MatmulImpl MatmulQuantParams MatmulShapeParams MatmulType
  MatmulTypeWithScale MatrixMadType MatrixOffset MatrixTraverse Mc2CcTilingConfig Mc2CcTilingInner
  Mc2InitTilingInner MeanParams MemRegisterAddr MemType Memory MissionReq MissionReqType MissionResInfo
  MmadAtom MmadBitModeParams MmadOperation MmadParams MmadTrait MmadTraitDefault MmadTraits MmadType
  MnmAdjust MrgSort4Info MrgSortSrcList MultiCopyConfig MultiCopyLoopInfo MultiCopyParams
  MultiCoreMatmulTiling MultiQueueMsg Mutex MutexID Nd2NzParams Nd2NzParamsV2 NdDmaConfig NdDmaLoopInfo
  NdDmaParams NormalizeConfig NormalizePara NpuArch NumericLimits Nz2NdParamsFull OPERATION_TYPE OpResCtx
  OpTilingRegistry OpTilingRegistryImpl OpType OriginalGraphShapeType OverrideStrategy PairReduce
  ParamStruct PhiloxCounter PhiloxKey PhiloxRandomParams PlatFormInfos PlatformAscendC
  PlatformAscendCManager PlatformInfo PostLiteral QuantizeConfig QuantizeParams QuantizePolicy RA RAR RARA
  RARAR RARARA RARARAR RARARARA RECOVER_ABORT_STAUTS RECOVER_STS_QUERY_CHOICE ReciprocalAlgo
  ReciprocalConfig ReducePattern ReduceType RegLayout RegTensor RegTrait RemoteAddr Repeat ReqStatus ResInfo
  ReservedSize RintConfig RoundControl RoundMode RsqrtAlgo RsqrtConfig SatMode SaturationMode ScheduleType
  ScopeType SetFMatrixBitModeParams ShapeInfo ShapeInfoParams SinAlgo SinConfig SinCosConfig SingleQueueMsg
  SliceInfo SocVersion SoftMaxParams SoftMaxShapeInfo SoftmaxConfig SoftmaxMode SortConfig SortType SqrtAlgo
  SqrtConfig SqrtSpecificMode StoreDist StoreMode SumParams SymbolOverrideAdd SymbolOverrideAnd
  SymbolOverrideCompare SymbolOverrideDiv SymbolOverrideMul SymbolOverrideOr SymbolOverrideSub
  SysTilingTempBufSize TBuf TBufPool TBufPoolExtImpl TCubeTiling TEventID TPipe TPosition TQue TQueBind
  TQueSync TSCM TS_D2D_ADDR_OFFSET TS_DMA_OFFSET_ADDR TS_NO_DMA_OFFSET_ADDR TagAttr TagAttrDef TanhAlgo
  TanhConfig TbeReduceArg TbeReduceParam TensorDataType TensorDesc TensorShape TilingDeclareParams
  TilingFunc TilingPolicy TilingSelectParams TilingValueDw TopKAlgo TopKConfig TopKInfo TopKMode TopKOrder
  TransDataConfig TransDataParams TransDataTo5HDParams TransDep TransMemConfig TransMemNotifyInfo
  TransMemReduceInfo TransformParams TransposeParamsExt TransposeType TurnCnt TypeFromId UnalignReg
  UnalignRegForLoad UnalignRegForStore UnaryRepeatParams UpdateReqStatus V0MsgAdditionInfo V1MsgAdditionInfo
  ValueHolderImpl Variable VdeqInfo WelfordFinalizeConfig WelfordFinalizePara WelfordUpdateConfig
  WelfordUpdateParam

functions: >-
  ArithProgression ConfusionTranspose DataCopyUnAlign DataCopyUnAlignPost DataCopyUnAlignPre
  ReduceMaxWithDataBlock ReduceMinWithDataBlock ReduceSumWithDataBlock Silu Swish
  CopyCbufToUbuf DropOutBitModeInit SelectWithBytesMask SetOverflow InitGlobalMemory InitOutput Fill PipeBarrier
  Abs AbsSub Acos Acosh Add AddC AddDeqRelu AddRelu AddReluCast Adds AdjustSoftMaxRes AlignPtr AlignUp
  AllGather AllReduce Alloc AllocAddrs AllocBuffer AllocCrossSyncId AllocEventID AllocMessage AllocMutexID
  AllocTensor AllocTscmBufId AlltoAll AlltoAllV AlltoAllvWrite And Ands AntiQuantize Arange Arrive
  AscendAntiQuant AscendDequant AscendQuant Asin Asinh AssignQueue Async AsyncGetTensorC Atan Atanh
  AtomicAdd AtomicCAS AtomicCas AtomicExch AtomicFAA AtomicMax AtomicMin Axpy Barrier BatchNorm BatchWrite
  BilinearInterpolation BitwiseAnd BitwiseNot BitwiseOr BitwiseXor BlockReduceMax BlockReduceSum Brcb
  Broadcast Buf2Tensor Capacity Cast CastDeq CastDequant Ceil CeilDivision CheckLocalMemoryIA Clamp ClampMax
  ClampMin ClearBias ClearSpr Commit Compare CompareScalar Compares Compute ComputeAL1Size Concat ConstCeil
  Copy CopyGlobalAddr CopyIn CopyND2NZOnTheFly CopyND2NZOnTheFlyWithTail CopyND2NZOnTheFlyWithoutTail
  CopyNDBlock CopyOut CopyScaleUbAToL1 CopyScaleUbBToL1 CopyToUB CopyToUBBatch CopyToUBBatchNDAlign
  CopyToUBPad CopyUB2L1ND2NZ CopyUB2L1NZ2NZ CopyUBND2UBNZ CopyUbAToL1 CopyUbAToL1ForND
  CopyUbAToL1StaticTiling CopyUbBToL1 CopyUbBToL1ForND CopyUbBiasToL1 CopyUbNZ2NZForScale Cos Cosh Cosize
  CountBitsCntSameAsSignBit CountLeadingZero Crd2Idx CreateAddrReg CreateCubeResGroup CreateMask
  CreateTensor CreateVecIndex CrossCoreSetFlag CrossCoreWaitFlag CumSum DataCacheCleanAndInvalid
  DataCachePreload DataCopy DataCopyL1ToUB DataCopyPad DataSyncBarrier DeInterleave DeNormMin DeQue DeepNorm
  Dequantize Destroy DestroyWithoutPipeAll Digamma DisableBias DisableDmaAtomic Div DivCeil Divs Drain
  DropOut DumpAccChkPoint DumpTensor Duplicate EXT_BUFPOOL EnQue End Erf Erfc Exp ExpSub Extract FasterGelu
  FasterGeluV2 FetchEventID Fill Finalize Fixpipe Floor Fma Fmod Frac FreeAllEvent FreeBuffer FreeMessage
  FreeTensor FusedAbsSub FusedExpSub FusedMulAdd FusedMulAddRelu FusedMulsCast Gather GatherB GatherMask
  Gatherb GeGLU Gelu Get GetAbsAddr GetArchVersion GetBasicConfig GetBatchC GetBatchTensorC GetBitCount
  GetBlockIdx GetBlockNum GetBroadcastTilingInfo GetBufHandle GetBufLen GetBufferAddr GetChannelSize
  GetCmatrixInitVal GetCmatrixSource GetCmpMask GetConfig0 GetConfig1 GetConv2dTiling GetCtrlSpr GetCurAddr
  GetCurBufSize GetDataBlockSizeInBytes GetDataObj GetDataPtr GetDesc GetDilationFilterH GetDilationFilterW
  GetDim GetDisableGemv GetDstStride GetDumpWorkSpacePtr GetEventId GetFMatrixCtrl GetFilterH GetFilterSizeH
  GetFilterSizeW GetFilterW GetGMAddrAndCopyUB GetGemmTiling GetGlobalAddr GetHcclContext
  GetIBShareNormConfig GetICachePreloadStatus GetIfTranspose GetIndex GetK GetKExtension GetKStartPosition
  GetKStartPt GetKStep GetKfcWorkspace GetLength GetM GetMDLConfig GetMExtension GetMMConfig
  GetMStartPosition GetMStartPt GetMStep GetMatmulApiTiling GetN GetNext GetNormalConfig GetOffsetC
  GetPhyAddr GetPosition GetProgramCounter GetQueueEndAddress GetQueueNum GetRankDim GetRankId
  GetReduceRepeatSumSpr GetRuntimeUBSize GetSFFValue GetSaturationFlag GetSaturationStrategy
  GetScalarCacheMode GetShape GetShapeInfo GetShapeSize GetSize GetSortLen GetSortOffset GetSpecialMDLConfig
  GetSpr GetSrcStride GetSsbufBaseAddr GetState GetStoreAtomicConfig GetStrideH GetStrideW GetSubBlockIdx
  GetSubBlockNum GetSysWorkSpacePtr GetSystemCycle GetTPipePtr GetTQueHeadAddr GetTaskRatio GetTaskRation
  GetTensorC GetTensorCWithoutGm GetTensorCountInQue GetTranspose GetTscmAddr GetUBSizeInBytes
  GetUintDivMagicAndShift GetUnitFlag GetUserTag GetUserWorkspace GetVecLen GetVecTensor GetWindowsInAddr
  GetWindowsOutAddr GetWithOffset GetWorkspaceLen GroupNorm HasIdleBuffer HasTensorInQue Histograms Hypot
  IBSet IBWait ICachePreLoad Infinity Init InitBufHandle InitBufPool InitBuffer InitConstValue
  InitDetermineComputeWorkspace InitKfcClient InitShareBufEnd InitShareBufStart InitSocState InitSpmBuffer
  InitStartBufHandle InitStatic InitV2 InterHcclGroupSync Interleave IsFinite IsInf IsNan Iterate IterateAll
  IterateAllCPU IterateBatch IterateNBatch LayerNorm LayerNormGrad LayerNormGradBeta Layout LeakyRelu Lgamma
  Ln Load Load3DSetFMatrixBCal Load3DSetFMatrixCal Load3DSetPaddingCal
  LoadAlign LoadData LoadDataUnzip LoadDataWithSparse LoadDataWithStride
  LoadDataWithTranspose LoadImageToLocal LoadUnAlign LoadUnAlignPre LoadUnzipIndex LocalMemBar Lock Log
  Log10 Log2 LogSoftMax LogicalAnd LogicalAnds LogicalNot LogicalOr LogicalOrs LogicalXor Lowest MakeCoord
  MakeCopy MakeLayout MakeMemPtr MakeMmad MakePatternLayout MakeShape MakeStride MakeTensor MakeTensorTrait
  MakeTile MaskGenWithRegTensor Max Maxs Mean MetricsProfStart MetricsProfStop Min Mins Mmad MmadMx
  MmadWithSparse Move MoveMask MrgSort MrgSort4 Mul MulAddDst MulAddRelu MulCast MulDstAdd Mull Muls
  MulsCast ND2ScaleZZ NDPadZeros NDTrans2NZ NdDmaDci Neg NegativeInfinity Nop Normalize Not NotifyNextBlock
  OOMCheckAddrRange Or Ors Pack Pad PairReduceElem PairReduceSum PhiloxRandom PipeBarrier PopStackBuffer
  PostFakeMsg PostMessage Power Prelu PrepareABFromGM PrepareABFromUb Print PrintTimeStamp Process
  ProposalConcat ProposalExtract Quantize Query QueueBarrier QuietNaN Rank ReGlu ReadGmByPassDCache ReadNbi
  ReadSpmBuffer Reciprocal Reduce ReduceAll ReduceAny ReduceDataBlock ReduceMax ReduceMean ReduceMin
  ReducePairElem ReduceProd ReduceRepeat ReduceScatter ReduceSum ReduceXorSum ReinterpretCast ReleaseEventID
  ReleaseMutexID Relu RepeatReduceSum Reset ResetCtrlSpr ResetLoopModePara ResetMask ResetPool Rint RmsNorm
  Round RpSort16 Rsqrt RunStagePieces ScalarCast ScalarCountLeadingZero ScalarGetCountOfValue
  ScalarGetSFFValue ScaleAUbSizeCheck ScaleBUbSizeCheck Scatter Select SetAddrWithOffset SetAippFunctions
  SetAntiQuantScalar SetAntiQuantVector SetAtomicAdd SetAtomicMax SetAtomicMin SetAtomicNone SetAtomicType
  SetBatchNum SetBias SetBufferLen SetCcTiling SetCcTilingV2 SetChannelSize SetCmatrixInitVal
  SetCmatrixSource SetCmpMask SetConfig0 SetConfig1 SetCtrlSpr SetCurAddr SetCurBufSize SetDeqScale
  SetDilationFilterH SetDilationFilterW SetDisableGemv SetDstStride SetDumpWorkSpacePtr SetFMatrixCtrl
  SetFilterH SetFilterSizeH SetFilterSizeW SetFilterW SetFixPipeAddr SetFixPipeClipRelu SetFixPipeConfig
  SetFixPipeConfigImpl SetFixpipeNz2ndFlag SetFixpipePreQuantFlag SetFlag SetFmatrix SetGlobalBuffer
  SetGradOutput SetHF32 SetHF32Mode SetHF32TransMode SetHcclContext SetIfTranspose SetInput
  SetInputStartPosition SetK SetKExtension SetKStartPosition SetKStartPt SetKStep SetL1H SetL1W
  SetL2CacheHint SetLoadDataBoundary SetLoadDataPaddingValue SetLoadDataRepeat SetLoadDataRepeatWithStride
  SetLocalWorkspace SetLoopModePara SetM SetMExtension SetMMColumnMajor SetMMLayoutTransform SetMMRowMajor
  SetMStartPosition SetMStartPt SetMStep SetMaskCount SetMaskNorm SetN SetNdParaImpl SetNextTaskStart
  SetOrgInputShape SetOrgOutputShape SetOrgShape SetOrgWeightShape SetPadList SetPadValue SetQuantScalar
  SetQuantVector SetQuit SetSaturationFlag SetSaturationStrategy SetScalarCacheMode SetSelfDefineData
  SetShapeAddr SetShapeInfo SetSingleInputShape SetSingleOutputShape SetSingleShape SetSize SetSkipMsg
  SetSparseIndex SetSrcStride SetStagePieces SetStartPosition SetStoreAtomicConfig SetStrideH SetStrideW
  SetSubBlockIdx SetSyncBaseAddr SetSysWorkSpacePtr SetSysWorkspace SetTBufPoolHandle SetTail SetTensorA
  SetTensorB SetTensorScaleA SetTensorScaleB SetTpipeBuf SetTranspose SetUnitFlag SetUserDefInfo SetUserTag
  SetValue SetVectorMask SetWeight SetWorkspace ShiftLeft ShiftLefts ShiftRight ShiftRights Sigmoid Sign
  SignalingNaN SimpleSoftMax Sin SinCos Sinh Size SoftMax SoftMaxFlashV2TilingFunc SoftmaxFlash
  SoftmaxFlashV2 SoftmaxFlashV3 SoftmaxGrad SoftmaxGradFront Sort Sort32 Sqrt Squeeze Store StoreAlign
  StoreUnAlign StoreUnAlignPost Sub SubC SubRelu SubReluCast Subs Sum SupportType SwiGLU SyncAll TailPadZero
  Tan Tanh TensorTrait ToBfloat16 ToFloat TopK TransData TransDataForScale TransDataTo5HD Transpose Trap
  Trunc Truncate TscmInitBuffer UbASizeCheck UbBSizeCheck UnPack UnPad Unlock Unsqueeze UpdateKfcWorkspace
  UpdateMask UseBufIdSync VF_CALL VacantInQue VectorPadding Wait WaitEvent WaitFlag WaitGetTensorC
  WaitIterateAll WaitIterateBatch WaitPreBlock WaitPreTaskEnd WelfordFinalize WelfordUpdate Where
  WholeReduceMax WholeReduceSum WriteGmByPassDCache WriteNbi WriteSpmBuffer WriteWithNotifyNbi Xor
