// Memory straight from the system, in huge pages where it has them.
#pragma once

#include <cstddef>
#include <span>

namespace collide {

inline constexpr std::size_t kPage = 4096;
inline constexpr std::size_t kHugePage = std::size_t{2} << 20;
// Less comes from the heap: a huge page would be mostly empty.
inline constexpr std::size_t kMappedFrom = kHugePage / 2;

// Throws std::bad_alloc.
void* allocate_pages(std::size_t bytes);
void release_pages(void* memory, std::size_t bytes);

// Asks for huge pages in as much of `memory` as they fit, and returns that part. `bytes` is at least kHugePage.
std::span<char> prefer_huge_pages(void* memory, std::size_t bytes);

// The process's largest resident size so far.
std::size_t peak_memory_bytes();

}  // namespace collide
