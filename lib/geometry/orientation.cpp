#include "geometry/orientation.hpp"

#include <array>
#include <cstddef>

#include "geometry/bounds.hpp"

namespace collide {
namespace {

// A rounded result and exactly what the rounding lost.
struct Rounded {
    double value;
    double lost;
};

Rounded sum_of(double a, double b) {
    const double value = a + b;
    const double b_kept = value - a;
    return {value, (a - (value - b_kept)) + (b - b_kept)};
}

Rounded product_of(double a, double b) {
    const double value = a * b;
    return {value, std::fma(a, b, -value)};
}

// An exact sum, kept as terms that do not overlap, smallest first.
class Expansion {
public:
    void add_product(double a, double b) {
        if (a == 0 || b == 0) return;
        const Rounded product = product_of(a, b);
        if (product.lost != 0) add(product.lost);
        add(product.value);
    }

    void add_product(Rounded a, Rounded b) {
        for (const double p : {a.lost, a.value}) {
            for (const double q : {b.lost, b.value}) add_product(p, q);
        }
    }

    double value() const {
        double total = 0;
        for (std::size_t i = 0; i < size_; ++i) total += terms_[i];
        return total;
    }

private:
    void add(double carry) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < size_; ++i) {
            const Rounded sum = sum_of(carry, terms_[i]);
            if (sum.lost != 0) terms_[kept++] = sum.lost;
            carry = sum.value;
        }
        if (carry != 0) terms_[kept++] = carry;
        size_ = kept;
    }

    std::array<double, 16> terms_;
    std::size_t size_ = 0;
};

}  // namespace

double exact_area(Vec2 a, Vec2 b, Vec2 c) {
    Expansion area;
    area.add_product(sum_of(b.x, -a.x), sum_of(c.y, -a.y));
    area.add_product(sum_of(a.y, -b.y), sum_of(c.x, -a.x));
    return area.value();
}

bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return intersects(bounds_between(a, b), bounds_between(c, d)) && orientation(a, b, c) * orientation(a, b, d) <= 0 &&
           orientation(c, d, a) * orientation(c, d, b) <= 0;
}

Vec2 crossing_point(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const double before = std::abs(exact_area(c, d, a));
    const double after = std::abs(exact_area(c, d, b));
    const Vec2 point = before <= after ? lerp(a, b, before / (before + after)) : lerp(b, a, after / (before + after));
    // Clamping keeps a crossing with an axis-aligned segment exactly on it.
    const Bounds2 first = bounds_between(a, b);
    const Bounds2 second = bounds_between(c, d);
    return lowest(highest(point, highest(first.min, second.min)), lowest(first.max, second.max));
}

}  // namespace collide
