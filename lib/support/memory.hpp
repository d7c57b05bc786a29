// Large arrays. First touch of fresh memory costs as much as the work done in it, so these ask for huge pages and
// leave the touching to the threads that fill them.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

#include "platform/pages.hpp"

namespace collide {

// A fixed-size array of plain values that starts unwritten.
template <class T>
class BigArray {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    BigArray() = default;
    explicit BigArray(std::size_t size)
        : items_(static_cast<T*>(allocate_pages(size * sizeof(T))), Release{size * sizeof(T)}), size_(size) {}

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* data() { return items_.get(); }
    const T* data() const { return items_.get(); }
    T& operator[](std::size_t i) { return data()[i]; }
    const T& operator[](std::size_t i) const { return data()[i]; }
    T* begin() { return data(); }
    T* end() { return data() + size_; }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size_; }

    // Forgets the items from `size` on.
    void truncate(std::size_t size) { size_ = size; }

private:
    struct Release {
        std::size_t bytes;
        void operator()(T* items) const { release_pages(items, bytes); }
    };

    std::unique_ptr<T, Release> items_{nullptr, Release{0}};
    std::size_t size_ = 0;
};

}  // namespace collide
