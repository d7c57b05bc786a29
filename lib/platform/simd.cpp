#include "platform/simd.hpp"

#include "platform/process.hpp"

namespace collide {

VectorSet detect_vector_set() {
#if defined(__x86_64__)
    const std::string_view cap = environment_variable("COLLIDE_VECTORS");
    // Everything that Highway lets the compiler assume for each set; every CPU with the last three also has F16C.
    const bool sse4 =
        __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                        __builtin_cpu_supports("avx512cd");
    if (!sse4 || cap == "baseline") return VectorSet::baseline;
    if (!avx2 || cap == "sse4") return VectorSet::sse4;
    return avx512 && cap != "avx2" ? VectorSet::avx512 : VectorSet::avx2;
#else
    return VectorSet::baseline;
#endif
}

}  // namespace collide
