#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <vector>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "platform/pages.hpp"

namespace collide {
namespace {

Block nth_block(std::size_t index, std::size_t items, std::size_t block_size) {
    return {index, index * block_size, std::min(items, (index + 1) * block_size)};
}

}  // namespace

void with_threads(unsigned threads, FunctionRef<void()> work) {
    if (threads == 0) return work();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(static_cast<int>(threads)).execute(work);
}

unsigned thread_count() {
    return static_cast<unsigned>(tbb::this_task_arena::max_concurrency());
}

void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> task) {
    if (count <= 1 || thread_count() == 1) {
        for (std::size_t i = 0; i < count; ++i) task(i);
        return;
    }
    std::atomic<std::size_t> next = 0;
    std::mutex failure_mutex;
    std::size_t failed_at = count;
    std::exception_ptr failure;
    // Tasks start in order, so every task before a failed one has started and will finish.
    const auto drain = [&](std::size_t) {
        for (std::size_t i = next++; i < count; i = next++) {
            try {
                task(i);
            } catch (...) {
                next = count;
                const std::lock_guard lock(failure_mutex);
                if (i < failed_at) {
                    failed_at = i;
                    failure = std::current_exception();
                }
            }
        }
    };
    // Isolation keeps a waiting thread from entering an outer task, whose thread-local scratch it may be using.
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(std::size_t{0}, std::min<std::size_t>(count, thread_count()), drain); });
    if (failure) std::rethrow_exception(failure);
}

void parallel_blocks(std::size_t items, std::size_t block_size, FunctionRef<void(Block)> task) {
    parallel_for(block_count(items, block_size), [&](std::size_t index) { task(nth_block(index, items, block_size)); });
}

void touch_in_parallel(void* memory, std::size_t bytes) {
    if (bytes < 2 * kHugePage) return;
    const std::span<char> pages = prefer_huge_pages(memory, bytes);
    parallel_blocks(pages.size(), kHugePage, [&](Block block) {
        for (std::size_t at = block.begin; at < block.end; at += kPage) pages[at] = 0;
    });
}

void parallel_text(std::size_t items, std::size_t block_size, FunctionRef<void(Block, std::string&)> format,
                   Sink sink) {
    const std::size_t blocks = block_count(items, block_size);
    std::vector<std::string> texts(blocks <= 1 || thread_count() == 1 ? 1 : 2 * std::size_t{thread_count()});
    const auto fill = [&](std::size_t index) {
        std::string& text = texts[index % texts.size()];
        text.clear();
        format(nth_block(index, items, block_size), text);
        return &text;
    };
    if (texts.size() == 1) {
        for (std::size_t index = 0; index < blocks; ++index) sink(*fill(index));
        return;
    }
    std::size_t next = 0;
    const auto take = [&](tbb::flow_control& flow) {
        if (next == blocks) flow.stop();
        return next++;
    };
    const auto emit = [&](const std::string* text) { sink(*text); };
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_pipeline(texts.size(),
                               tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, take) &
                                   tbb::make_filter<std::size_t, std::string*>(tbb::filter_mode::parallel, fill) &
                                   tbb::make_filter<std::string*, void>(tbb::filter_mode::serial_in_order, emit));
    });
}

}  // namespace collide
