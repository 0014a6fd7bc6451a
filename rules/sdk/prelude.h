// What the evaluator assumes in place of the toolkit's and the standard library's headers.
// A name that the project does not declare is looked up here, whatever namespace qualifies it.
// The enumerations, data types and kernel types of language.yaml are added in front.
// Names that start with __lint_ are built into the evaluator.

#define ASCEND_IS_AIC constexpr(g_coreType == ::AscendC::AIC)
#define ASCEND_IS_AIV constexpr(g_coreType == ::AscendC::AIV)
#define ASCEND_IS_NOT_AIC constexpr(g_coreType != ::AscendC::AIC)
#define ASCEND_IS_NOT_AIV constexpr(g_coreType != ::AscendC::AIV)
#define ASCEND_IS_AICORE constexpr(g_coreType == ::AscendC::MIX)
#define __cplusplus 201703L
#define __CCE__ 1
#define ASCENDC_TPL_KERNEL 1
#define likely(x) (x)
#define unlikely(x) (x)

#define FORMAT_NCHW 0
#define FORMAT_NHWC 1
#define FORMAT_ND 2
#define FORMAT_NC1HWC0 3
#define FORMAT_FRACTAL_Z 4
#define FORMAT_FRACTAL_Z_C04 13
#define FORMAT_HWCN 16
#define FORMAT_NDHWC 27
#define FORMAT_FRACTAL_NZ 29
#define FORMAT_NCDHW 30
#define FORMAT_DHWCN 31
#define FORMAT_NDC1HWC0 32
#define FORMAT_FRACTAL_Z_3D 33
#define FORMAT_NCL 47

#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
// Kernels leave out the semicolon after some of these.
#define KERNEL_TASK_TYPE_DEFAULT(type) __lint_kernel_type(type, false);
#define KERNEL_TASK_TYPE(key, type) if (__lint_has_template_keys() || TILING_KEY_IS(key)) __lint_kernel_type(type, true);
#define GET_TILING_DATA(name, address) auto &name = __lint_tiling<>();
#define GET_TILING_DATA_WITH_STRUCT(type, name, address) auto &name = __lint_tiling<type>();
#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, address) auto name = &__lint_tiling<type>();
#define GET_TILING_DATA_MEMBER(type, member, name, address) auto &name = __lint_tiling<type>().member;
#define ASCENDC_ASSERT(...)
#define REGISTER_TILING_DEFAULT(...)
#define REGISTER_TILING_FOR_TILINGKEY(...)
#define REGISTER_NONE_TILING
#define BEGIN_TILING_DATA_DEF(name) struct name {
#define TILING_DATA_FIELD_DEF(type, name) type name
#define TILING_DATA_FIELD_DEF_ARR(type, length, name) type name[length]
#define TILING_DATA_FIELD_DEF_STRUCT(type, name) type name
#define END_TILING_DATA_DEF };

// One kind of core serves the other from inside the registration, and never comes out.
#define REGIST_CUBE_OBJ(pipe, workspace, ...) do { if (__lint_register_matmul(__VA_ARGS__)) return; } while (0)
#define REGIST_MATMUL_OBJ(...) REGIST_CUBE_OBJ(__VA_ARGS__)

typedef uint8_t *GM_ADDR;
using size_t = uint64_t;
using TEventID = int8_t;
using event_t = int32_t;
using QuePosition = TPosition;
using float16_t = half;
using float32_t = float;
using float8_e4m3_t = fp8_e4m3fn_t;
using float8_e5m2_t = fp8_e5m2_t;
using float8_e8m0_t = fp8_e8m0_t;
using float4_e2m1x2_t = fp4x2_e2m1_t;
using float4_e1m2x2_t = fp4x2_e1m2_t;

enum { MIX, AIC, AIV };
enum { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };
enum { ASCENDC_TPL_UI_RANGE, ASCENDC_TPL_UI_LIST, ASCENDC_TPL_UI_MIX };
enum { SYNC_AIC_FLAG = 11, SYNC_AIV_FLAG, SYNC_AIC_AIV_FLAG, SYNC_AIV_ONLY_ALL, KFC_SYNC_ID, SYNC_FLAG_ID_MAX };
enum { INTRA_MODE = 4, ONE_BLK_SIZE = 32, BLOCK_CUBE = 16, ONE_REPEAT_BYTE_SIZE = 256 };
enum class CubeFormat { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, ROW_MAJOR = 0, COLUMN_MAJOR = 8 };

int64_t GetBlockIdx() { return __lint_block_index; }
int64_t GetBlockNum() { return __lint_blocks; }
int64_t GetSubBlockIdx() { return __lint_sub_block; }
int64_t GetSubBlockNum() { return __lint_sub_blocks; }
int64_t GetTaskRatio() { return __lint_sub_blocks; }
int64_t GetTaskRation() { return __lint_sub_blocks; }
int64_t get_block_idx() { return block_idx; }
int64_t get_block_num() { return __lint_blocks; }
int64_t get_subblockid() { return __lint_sub_block; }
int64_t get_subblockdim() { return __lint_sub_blocks; }
int64_t GetSubBlockIdxImpl() { return __lint_sub_block; }
int64_t asc_get_sub_block_id() { return __lint_sub_block; }
int64_t asc_get_sub_block_num() { return __lint_sub_blocks; }
uint16_t GetffstMsg(uint16_t mode, uint16_t id) { return 1 | (mode & 3) << 4 | (id & 15) << 8; }

auto __builtin_expect(auto value, auto expected) { return value; }
auto min(auto a, auto b) { return a < b ? a : b; }
auto max(auto a, auto b) { return a > b ? a : b; }
auto Ceil(auto a, auto b) { return (a + b - 1) / b; }
auto CeilDiv(auto a, auto b) { return (a + b - 1) / b; }
auto CeilDivision(auto a, auto b) { return (a + b - 1) / b; }
auto DivCeil(auto a, auto b) { return (a + b - 1) / b; }
auto CeilAlign(auto a, auto b) { return (a + b - 1) / b * b; }
auto AlignUp(auto a, auto b) { return (a + b - 1) / b * b; }
auto FloorDiv(auto a, auto b) { return a / b; }
auto FloorAlign(auto a, auto b) { return a / b * b; }
auto &move(auto &value) { return value; }
template <class T> auto &forward(auto &value) { return value; }
template <class T> T declval();
void swap(auto &a, auto &b) { auto old = a; a = b; b = old; }

template <class T, T V> struct integral_constant {
    static constexpr T value = V;
    using type = integral_constant<T, V>;
    operator T() { return V; }
};
template <bool V> using bool_constant = integral_constant<bool, V>;
template <int V> using Int = integral_constant<int, V>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;
using TrueType = true_type;
using FalseType = false_type;
template <class A, class B> struct is_same : bool_constant<__lint_same<A, B>()> {
    static constexpr bool value = __lint_same<A, B>();
};
template <class A, class B> using IsSameType = is_same<A, B>;
template <class A, class B> constexpr bool is_same_v = __lint_same<A, B>();
template <class A, class B> constexpr bool IsSameTypeV = __lint_same<A, B>();
template <class T, class... Others> constexpr bool is_one_of_v = (__lint_same<T, Others>() || ...);
template <class T, class... Others> constexpr bool SupportType() { return is_one_of_v<T, Others...>; }
template <class T> constexpr bool is_void_v = __lint_same<T, void>();
template <class T> constexpr bool is_integral_v = __lint_is_number<T>();
template <class T> constexpr bool is_arithmetic_v = __lint_is_number<T>();
template <class T> constexpr bool is_empty_v = __lint_is_empty<T>();
template <class T> struct is_integral : bool_constant<is_integral_v<T>> {};
template <class T> struct is_arithmetic : bool_constant<is_integral_v<T>> {};
template <class T> struct is_empty : bool_constant<is_empty_v<T>> {};
template <class Base, class T> constexpr bool is_base_of_v = __lint_derives<T, Base>();
template <class Base, class T> struct is_base_of { static constexpr bool value = is_base_of_v<Base, T>; };
template <bool B, class T, class F> struct conditional { using type = __lint_conditional<B, T, F>; };
template <bool B, class T, class F> using conditional_t = typename conditional<B, T, F>::type;
template <bool B, class T, class F> using Conditional = conditional<B, T, F>;
template <bool B, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <class... Ts> struct make_void { using type = void; };
template <class... Ts> using void_t = typename make_void<Ts...>::type;
template <class T> struct decay { using type = T; };
template <class T> using remove_reference = decay<T>;
template <class T> using remove_cv = decay<T>;
template <class T> using remove_const = decay<T>;
template <class T> using decay_t = T;
template <class T> using remove_reference_t = T;
template <class T> using remove_cv_t = T;
template <class T> using remove_cvref_t = T;
template <class T> using remove_const_t = T;
template <class T> using PrimT = T;

// The standard library's tuple, and the toolkit's shapes and coordinates, as far as their first elements.
template <class A = int, class B = int, class C = int, class D = int, class E = int, class F = int, class... Rest>
struct tuple { A item0; B item1; C item2; D item3; E item4; F item5; };
template <class... Ts> using Shape = tuple<Ts...>;
template <class... Ts> using Coord = tuple<Ts...>;
template <class... Ts> auto make_tuple(Ts... items) { return tuple<Ts...>{items...}; }
template <class... Ts> auto MakeShape(Ts... items) { return tuple<Ts...>{items...}; }
template <int I> auto &get(auto &items) {
    if constexpr (I == 0) return items.item0;
    if constexpr (I == 1) return items.item1;
    if constexpr (I == 2) return items.item2;
    if constexpr (I == 3) return items.item3;
    if constexpr (I == 4) return items.item4;
    if constexpr (I == 5) return items.item5;
    return __lint_unknown();
}

template <size_t... I> struct index_sequence {};
template <size_t N, size_t... I> struct __indices { using type = typename __indices<N - 1, N - 1, I...>::type; };
template <size_t... I> struct __indices<0, I...> { using type = index_sequence<I...>; };
template <size_t N> using make_index_sequence = typename __indices<N>::type;
template <class... Ts> using index_sequence_for = make_index_sequence<sizeof...(Ts)>;

template <class T, int N> struct array {
    T elements[N];
    T &operator[](int index) { return elements[index]; }
    int size() { return N; }
    void fill(T value) { for (auto &each : elements) each = value; }
};

template <TPosition POSITION, CubeFormat FORMAT, class TYPE, bool TRANSPOSED = false, int LAYOUT = 0,
          bool SHARED = false, TPosition SOURCE = TPosition::GM>
struct MatmulType {
    using T = TYPE;
    static constexpr TPosition pos = POSITION;
    static constexpr CubeFormat format = FORMAT;
    static constexpr bool isTrans = TRANSPOSED;
    static constexpr int layout = LAYOUT;
    static constexpr bool ibShare = SHARED;
    static constexpr TPosition srcPos = SOURCE;
};
