// The parameter structs of the cube calls, with the SDK's defaults, and as much of the tensor API
// (AscendC::Te) as tells where a tensor lies. Added to prelude.h where tensors are traced.
// Sources, in asc-devkit 9.1.0: include/basic_api/kernel_struct_mm.h and kernel_struct_fixpipe.h,
// include/tensor_api/utils/utils.h. Only the fields that a rule can read are declared.

auto GetUserWorkspace(auto workspace) { return workspace + __lint_unknown(); }

struct MmadParams {
    MmadParams() {}
    MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t flag, bool starts)
        : m(rows), n(columns), k(depth), unitFlag(flag) {}
    MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t flag, bool fromBias, bool starts)
        : m(rows), n(columns), k(depth), unitFlag(flag) {}
    MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, bool, int32_t, bool, bool, bool)
        : m(rows), n(columns), k(depth) {}
    uint16_t m = 0;
    uint16_t n = 0;
    uint16_t k = 0;
    uint8_t unitFlag = 0;
};

struct DataCopyCO12DstParams {
    DataCopyCO12DstParams() {}
    DataCopyCO12DstParams(uint16_t, uint16_t, uint32_t, uint16_t, QuantMode_t, uint8_t, bool, bool) {}
    uint8_t unitFlag = 0;
};

struct TBuffAddr {
    uint32_t dataLen = 0;
    uint32_t bufferAddr = 0;
    uint8_t logicPos = 0;
};

struct FixpipeConfig {
    FixpipeConfig(CO2Layout written, bool toUb = false, bool fixed = false) : format(written), isToUB(toUb) {}
    CO2Layout format;
    bool isToUB;
};
constexpr FixpipeConfig CFG_NZ = {CO2Layout::NZ};
constexpr FixpipeConfig CFG_ROW_MAJOR = {CO2Layout::ROW_MAJOR};
constexpr FixpipeConfig CFG_COLUMN_MAJOR = {CO2Layout::COLUMN_MAJOR};

#define __LINT_FIXPIPE_FIELDS                   \
    uint16_t nSize = 0;                         \
    uint16_t mSize = 0;                         \
    uint32_t dstStride = 0;                     \
    QuantMode_t quantPre = QuantMode_t::NoQuant; \
    bool reluEn = false;                        \
    uint8_t unitFlag = 0;                       \
    bool isChannelSplit = false

struct FixpipeParamsV220 {
    FixpipeParamsV220() {}
    FixpipeParamsV220(uint16_t columns, uint16_t rows, uint16_t, uint32_t stride, bool relu,
                      QuantMode_t mode = QuantMode_t::NoQuant, int64_t = 0, uint16_t = 1, uint16_t = 0,
                      uint16_t = 0, uint8_t flag = 0, bool split = false)
        : nSize(columns), mSize(rows), dstStride(stride), quantPre(mode), reluEn(relu), unitFlag(flag),
          isChannelSplit(split) {}
    __LINT_FIXPIPE_FIELDS;
};
using FixpipeParamsM300 = FixpipeParamsV220;
using FixpipeParamsM310 = FixpipeParamsV220;

template <CO2Layout LAYOUT = CO2Layout::ROW_MAJOR> struct FixpipeParamsArch3510 {
    FixpipeParamsArch3510() {}
    FixpipeParamsArch3510(uint16_t columns, uint16_t rows, uint16_t, uint32_t stride)
        : nSize(columns), mSize(rows), dstStride(stride) {}
    __LINT_FIXPIPE_FIELDS;
    uint8_t dualDstCtl = 0;
};
template <CO2Layout LAYOUT = CO2Layout::ROW_MAJOR> using FixpipeParamsC310 = FixpipeParamsArch3510<LAYOUT>;

// In the tensor API a copy atom stands for the parameters that it carries.
struct FixpipeParams {
    FixpipeParams(uint8_t flag = 0, bool subBlock = false) : unitFlag(flag) {}
    auto with(auto given) { return given; }
    uint8_t unitFlag;
};
using CopyL0C2GM = FixpipeParams;
using CopyL0C2UB = FixpipeParams;
auto MakeCopy(auto operation, auto trait = 0) { return operation; }

struct Location {
    static constexpr TPosition GM = TPosition::GM, UB = TPosition::VECCALC, L1 = TPosition::A1,
                               L0A = TPosition::A2, L0B = TPosition::B2, L0C = TPosition::CO1;
};
template <TPosition WHERE, class T> auto MakeMemPtr(auto address) { return __lint_with_element_of(address, LocalTensor<T>(WHERE, address, __lint_unknown())); }
template <TPosition WHERE, class T> auto MakeMemPtr(T *address) { return LocalTensor<T>(WHERE, address, __lint_unknown()); }
auto MakeMemPtr(auto &address) { return __lint_pointed_to(address); }
template <class T> auto MakeGMmemPtr(T *address) { return MakeMemPtr<TPosition::GM, T>(address); }
template <class T> auto MakeL0AmemPtr(auto address) { return MakeMemPtr<TPosition::A2, T>(address); }
template <class T> auto MakeL0BmemPtr(auto address) { return MakeMemPtr<TPosition::B2, T>(address); }
template <class T> auto MakeL0CmemPtr(auto address) { return MakeMemPtr<TPosition::CO1, T>(address); }
auto MakeTensor(auto pointer, auto layout) { return pointer; }
