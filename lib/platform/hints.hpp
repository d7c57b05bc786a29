// Hints to the compiler and the CPU. None changes a result.
#pragma once

#define COLLIDE_ALWAYS_INLINE [[gnu::always_inline]]
#define COLLIDE_NOINLINE [[gnu::noinline]]
#define COLLIDE_FLATTEN [[gnu::flatten]]  // inlines every call that the function makes

namespace collide {

// A function that does nothing but prefetch must be always inlined too, or GCC drops calls to it.
COLLIDE_ALWAYS_INLINE inline void prefetch(const void* address) {
    __builtin_prefetch(address);
}
COLLIDE_ALWAYS_INLINE inline void prefetch_for_writing(const void* address) {
    __builtin_prefetch(address, 1);
}

}  // namespace collide
