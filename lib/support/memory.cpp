#include "support/memory.hpp"

#include <cstdint>
#include <fstream>
#include <new>
#include <string>

#include <sys/mman.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "support/parallel.hpp"

namespace collide {
namespace {

constexpr std::size_t kPage = 4096;
constexpr std::size_t kHugePage = std::size_t{2} << 20;

// Below this a huge page would be mostly empty.
constexpr std::size_t kMappedFrom = kHugePage / 2;

std::size_t whole_huge_pages(std::size_t bytes) {
    return block_count(bytes, kHugePage) * kHugePage;
}

std::size_t gap_to_huge_page(const void* memory) {
    return (kHugePage - reinterpret_cast<std::uintptr_t>(memory) % kHugePage) % kHugePage;
}

void prefer_huge_pages([[maybe_unused]] char* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace

void* allocate_pages(std::size_t bytes) {
    if (bytes < kMappedFrom) return ::operator new(bytes);
#ifdef __GLIBC__
    // Before growing this much, hand back what earlier phases freed.
    if (bytes >= 15 * kHugePage) malloc_trim(0);
#endif
    const std::size_t size = whole_huge_pages(bytes);
    void* mapped = mmap(nullptr, size + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) throw std::bad_alloc();
    const std::size_t gap = gap_to_huge_page(mapped);
    char* aligned = static_cast<char*>(mapped) + gap;
    if (gap != 0) munmap(mapped, gap);
    munmap(aligned + size, kHugePage - gap);
    prefer_huge_pages(aligned, size);
    return aligned;
}

void release_pages(void* memory, std::size_t bytes) {
    if (bytes < kMappedFrom) return ::operator delete(memory);
    munmap(memory, whole_huge_pages(bytes));
}

void touch_in_parallel(void* memory, std::size_t bytes) {
    if (bytes < 2 * kHugePage) return;
    const std::size_t gap = gap_to_huge_page(memory);
    char* aligned = static_cast<char*>(memory) + gap;
    const std::size_t size = (bytes - gap) / kHugePage * kHugePage;
    prefer_huge_pages(aligned, size);
    parallel_blocks(size, kHugePage, [&](Block block) {
        for (std::size_t at = block.begin; at < block.end; at += kPage) aligned[at] = 0;
    });
}

void tune_allocator() {
#ifdef __GLIBC__
    // Small blocks would otherwise be set aside when freed, and joined up later in an order that defeats the cache.
    mallopt(M_MXFAST, 0);
#endif
}

std::size_t peak_memory_bytes() {
    // On Linux, getrusage would include the size of the program that started this one.
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with("VmHWM:")) return std::stoull(line.substr(line.find(':') + 1)) * 1024;
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return static_cast<std::size_t>(usage.ru_maxrss);
#else
    return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
#endif
}

}  // namespace collide
