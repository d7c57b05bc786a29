// Huge pages need a privilege that few users have, so none are asked for.
#include "platform/pages.hpp"

#include <new>

#include "platform/windows/system.hpp"
// This needs the header above.
#include <psapi.h>

namespace collide {

void* allocate_pages(std::size_t bytes) {
    if (bytes < kMappedFrom) return ::operator new(bytes);
    void* memory = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

void release_pages(void* memory, std::size_t bytes) {
    if (bytes < kMappedFrom) return ::operator delete(memory);
    VirtualFree(memory, 0, MEM_RELEASE);
}

std::span<char> prefer_huge_pages(void* memory, std::size_t bytes) {
    return {static_cast<char*>(memory), bytes};
}

std::size_t peak_memory_bytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

}  // namespace collide
