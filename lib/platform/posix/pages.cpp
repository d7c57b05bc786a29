#include "platform/pages.hpp"

#include <cstdint>
#include <fstream>
#include <new>
#include <string>

#include <sys/mman.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace collide {
namespace {

std::size_t whole_huge_pages(std::size_t bytes) {
    return (bytes + kHugePage - 1) / kHugePage * kHugePage;
}

std::size_t gap_to_huge_page(const void* memory) {
    return (kHugePage - reinterpret_cast<std::uintptr_t>(memory) % kHugePage) % kHugePage;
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
    return prefer_huge_pages(aligned, size).data();
}

void release_pages(void* memory, std::size_t bytes) {
    if (bytes < kMappedFrom) return ::operator delete(memory);
    munmap(memory, whole_huge_pages(bytes));
}

std::span<char> prefer_huge_pages(void* memory, std::size_t bytes) {
    const std::size_t gap = gap_to_huge_page(memory);
    const std::span<char> pages(static_cast<char*>(memory) + gap, (bytes - gap) / kHugePage * kHugePage);
#ifdef MADV_HUGEPAGE
    madvise(pages.data(), pages.size(), MADV_HUGEPAGE);
#endif
    return pages;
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
