// Chooses among the copies of a function that Highway compiles, one for each instruction set. Include it before
// Highway.
//
// Highway's own dispatch needs its shared library, which some versions spend 4 ms starting: half of a small run.
#pragma once

#include <cstdint>

// x86 gets the sets that the tests can run. Other CPUs use their baseline, which on 64-bit Arm is NEON.
#if defined(__x86_64__) || defined(_M_X64)
#define COLLIDE_X86_64
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | (HWY_AVX3 - 1))  // better sets have lower bits
#else
#define HWY_COMPILE_ONLY_STATIC
#endif

namespace collide {

enum class VectorSet : std::uint8_t { baseline, sse4, avx2, avx512 };

// The best that this CPU has, unless the environment's COLLIDE_VECTORS names a lesser one: `baseline`, `sse4` or
// `avx2`.
VectorSet detect_vector_set();

// A copy that was not compiled is null.
template <class Function>
Function* best_copy(Function* avx512, Function* avx2, Function* sse4, Function* baseline) {
    static const VectorSet set = detect_vector_set();
    if (set == VectorSet::avx512 && avx512 != nullptr) return avx512;
    if (set >= VectorSet::avx2 && avx2 != nullptr) return avx2;
    return set >= VectorSet::sse4 && sse4 != nullptr ? sse4 : baseline;
}

}  // namespace collide

#define COLLIDE_DISPATCH(name)                                                                   \
    best_copy<decltype(HWY_STATIC_DISPATCH(name))>(HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX2(name), \
                                                   HWY_CHOOSE_SSE4(name), &HWY_STATIC_DISPATCH(name))
