// Hints to the compiler and the CPU. None changes a result.
#pragma once

#ifdef __GNUC__
#define COLLIDE_ALWAYS_INLINE [[gnu::always_inline]]
#define COLLIDE_NOINLINE [[gnu::noinline]]
#define COLLIDE_FLATTEN [[gnu::flatten]]  // inlines every call that the function makes
#define COLLIDE_PREFETCH(address, for_writing) __builtin_prefetch(address, for_writing)
#else
#define COLLIDE_ALWAYS_INLINE
#define COLLIDE_NOINLINE __declspec(noinline)
#define COLLIDE_FLATTEN
#define COLLIDE_PREFETCH(address, for_writing) static_cast<void>(address)
#endif

namespace collide {

// A function that does nothing but prefetch must be always inlined too, or GCC drops calls to it.
COLLIDE_ALWAYS_INLINE inline void prefetch(const void* address) {
    COLLIDE_PREFETCH(address, 0);
}
COLLIDE_ALWAYS_INLINE inline void prefetch_for_writing(const void* address) {
    COLLIDE_PREFETCH(address, 1);
}

}  // namespace collide
