// A value that is made on first use, by whichever thread gets there. Threads that race each make one, and all but the
// first throw theirs away; none ever waits.
#pragma once

#include <atomic>
#include <memory>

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
    [[gnu::noinline]] const T& make_first(const Make& make) const {
        const T* known = nullptr;
        auto made = std::make_unique<const T>(make());
        return value_.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
    }

    mutable std::atomic<const T*> value_ = nullptr;
};

}  // namespace collide
