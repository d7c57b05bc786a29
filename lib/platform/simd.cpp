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
    if (sse4 && cap != "baseline") return avx2 && cap != "sse4" ? VectorSet::avx2 : VectorSet::sse4;
#endif
    return VectorSet::baseline;
}

}  // namespace collide
