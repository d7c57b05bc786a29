#include "platform/simd.hpp"

#include <algorithm>
#include <array>

#include "platform/process.hpp"

#if defined(COLLIDE_X86_64) && defined(_WIN32)
#include <intrin.h>

#include "platform/windows/system.hpp"
#endif

namespace collide {
namespace {

// Each set needs everything that Highway lets the compiler assume for it. Every CPU with AVX2 also has F16C.
#if defined(COLLIDE_X86_64) && defined(_WIN32)
VectorSet best_vector_set() {
    // Newer than some SDKs. Only the system knows whether it saves these registers.
    constexpr DWORD kAvx2Feature = 40;
    constexpr DWORD kAvx512Feature = 41;
    std::array<int, 4> basic{};
    std::array<int, 4> extended{};
    __cpuidex(basic.data(), 1, 0);
    __cpuidex(extended.data(), 7, 0);
    const auto has = [](int word, std::initializer_list<int> bits) {
        return std::ranges::all_of(bits, [&](int bit) { return (static_cast<unsigned>(word) >> bit & 1) != 0; });
    };
    if (!has(basic[2], {1, 20, 25})) return VectorSet::baseline;  // PCLMUL, SSE4.2, AES
    if (IsProcessorFeaturePresent(kAvx2Feature) == 0 || !has(basic[2], {12}) || !has(extended[1], {8}))  // FMA, BMI2
        return VectorSet::sse4;
    const bool avx512 = IsProcessorFeaturePresent(kAvx512Feature) != 0;
    return avx512 && has(extended[1], {17, 28, 30, 31}) ? VectorSet::avx512 : VectorSet::avx2;  // DQ, CD, BW, VL
}
#elif defined(COLLIDE_X86_64)
VectorSet best_vector_set() {
    if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("pclmul") || !__builtin_cpu_supports("aes"))
        return VectorSet::baseline;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma"))
        return VectorSet::sse4;
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                        __builtin_cpu_supports("avx512cd");
    return avx512 ? VectorSet::avx512 : VectorSet::avx2;
}
#else
VectorSet best_vector_set() {
    return VectorSet::baseline;
}
#endif

}  // namespace

VectorSet detect_vector_set() {
    constexpr std::array<std::string_view, 3> kLesserSets = {"baseline", "sse4", "avx2"};
    const auto cap = std::ranges::find(kLesserSets, environment_variable("COLLIDE_VECTORS")) - kLesserSets.begin();
    return std::min(best_vector_set(), static_cast<VectorSet>(cap));
}

}  // namespace collide
