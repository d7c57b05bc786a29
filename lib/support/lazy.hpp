// A value that is made on first use, by whichever thread gets there first. Unlike std::call_once, it makes no system
// call.
#pragma once

#include <atomic>
#include <mutex>
#include <utility>

#include "platform/hints.hpp"

namespace collide {

template <class T>
class Lazy {
public:
    Lazy() = default;
    explicit Lazy(T value) : value_(new T(std::move(value))) {}
    Lazy(const Lazy&) = delete;
    Lazy& operator=(const Lazy&) = delete;
    ~Lazy() { delete value_.load(); }

    template <class Make>
    const T& get(const Make& make) const {
        const T* known = value_.load(std::memory_order_acquire);
        return known != nullptr ? *known : make_first(make);
    }

private:
    template <class Make>
    COLLIDE_NOINLINE const T& make_first(const Make& make) const {
        const std::lock_guard lock(making_);
        if (value_.load() == nullptr) value_.store(new T(make()), std::memory_order_release);
        return *value_.load();
    }

    mutable std::atomic<const T*> value_ = nullptr;
    mutable std::mutex making_;
};

}  // namespace collide
