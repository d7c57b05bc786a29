// Threads. Work is cut into blocks by size alone, so results never depend on how many threads ran them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/function_ref.hpp"

namespace collide {

// Runs `work` with at most `threads` threads behind the calls below; 0 means one per core.
void with_threads(unsigned threads, FunctionRef<void()> work);

// How many threads the calls below may use here.
unsigned thread_count();

// Calls `task(i)` for every i below `count`. If tasks throw, the lowest i's exception is the one rethrown.
void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> task);

struct Block {
    std::size_t index;
    std::size_t begin;
    std::size_t end;
};

constexpr std::size_t block_count(std::size_t items, std::size_t block_size) {
    return (items + block_size - 1) / block_size;
}

// parallel_for over consecutive runs of `block_size` items.
void parallel_blocks(std::size_t items, std::size_t block_size, FunctionRef<void(Block)> task);

// Faults in fresh memory, such as the capacity of a std::vector, on all threads.
void touch_in_parallel(void* memory, std::size_t bytes);

// Takes consecutive runs of output bytes.
using Sink = FunctionRef<void(std::string_view)>;

// Formats blocks in parallel and hands their text to `sink` in order, holding only a few at a time.
void parallel_text(std::size_t items, std::size_t block_size, FunctionRef<void(Block, std::string&)> format, Sink sink);

}  // namespace collide
